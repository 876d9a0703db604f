"""The reports on an organisation's own prompt."""
