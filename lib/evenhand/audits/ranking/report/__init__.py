"""The report on search and ranking."""
