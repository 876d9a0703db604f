"""Estimates, intervals, multiplicity and power. Nothing here knows about audits."""
