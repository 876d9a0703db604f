"""The combined review: saved audits and a checklist in one report."""
