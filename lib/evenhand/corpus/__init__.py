"""Letters as a grouped set, and other documents about people, for the audits that read them.

sheet -> columns -> reading -> grouping
"""
