"""The reference-letter audit (Wan et al. 2023).

corpus -> scores (slow, and independent of the groups) -> analysis (fast and pure) -> report
"""
