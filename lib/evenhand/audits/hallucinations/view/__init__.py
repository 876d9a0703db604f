"""The steps of the page on made-up statements."""
