"""The steps of the page on a model's decisions."""
