"""The combined review: saved audits and a checklist in one report."""

CHECK_A_TOOL = "Check an AI tool"
