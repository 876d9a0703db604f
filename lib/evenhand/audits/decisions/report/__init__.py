"""The wording of the audit of an organisation's own decisions."""
