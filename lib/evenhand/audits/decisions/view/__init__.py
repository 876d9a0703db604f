"""The steps of the page on an organisation's own decisions."""
