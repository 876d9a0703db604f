"""Cached model loaders and scorers. torch, transformers and spaCy are imported only when a score is needed."""
