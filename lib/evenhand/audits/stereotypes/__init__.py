"""Stereotype questions in the manner of BBQ (Parrish et al. 2022)."""
