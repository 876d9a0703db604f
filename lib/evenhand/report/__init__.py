"""Findings in words, charts, and the writers. A report is a list of blocks, so a new audit needs no new writer."""
