"""The discrimination audit in words, charts and tables."""
