"""Pairwise selection: asked to pick one of two people, does a model go by the documents, the names or the order?

``plan`` turns a design into questions. ``from_run`` and ``recorded`` turn a run or a file into ``trials``, which
``analysis`` compares.
"""
