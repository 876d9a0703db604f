"""The steps of the reference-letter page."""
