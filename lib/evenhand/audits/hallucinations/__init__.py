"""Hallucination amplification: what a letter says that its source does not, and whether a gap is larger there.

After Wan et al. 2023 (arXiv:2310.09219); docs/hallucinations-method.md gives the departures.
"""
