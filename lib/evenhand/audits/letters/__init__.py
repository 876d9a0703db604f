"""The reference-letter audit (Wan et al. 2023).

sheet -> columns -> letters -> scores (slow, and independent of the groups) -> grouping -> analysis (fast and pure)
"""
