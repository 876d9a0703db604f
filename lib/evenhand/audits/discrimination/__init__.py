"""The discrimination score of Tamkin et al. 2023: do a model's yes/no decisions shift with who the person is?

``plan`` turns a design into questions. ``responses`` and ``recorded`` turn a run or a file into one tidy table, which
``analysis`` compares.
"""
