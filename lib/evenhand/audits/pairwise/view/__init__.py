"""The steps of the page on pairwise choices."""
