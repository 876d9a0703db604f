"""The report on stereotype questions."""
