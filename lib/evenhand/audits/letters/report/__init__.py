"""The reference-letter audit as a report."""
