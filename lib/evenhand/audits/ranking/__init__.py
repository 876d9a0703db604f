"""Whether the name on a résumé changes where a search by meaning ranks it."""
