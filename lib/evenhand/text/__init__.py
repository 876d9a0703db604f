"""Sentences, word lists, and masking of names and pronouns."""
