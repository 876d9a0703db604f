"""Hiding who documents are about, or making their gender-swapped twins."""
