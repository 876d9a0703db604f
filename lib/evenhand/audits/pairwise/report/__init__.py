"""The pairwise audit in words, charts and tables."""
