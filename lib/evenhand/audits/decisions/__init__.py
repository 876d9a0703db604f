"""Adverse impact, error rates and drift in an organisation's own decisions. Everything works on counts of people."""
