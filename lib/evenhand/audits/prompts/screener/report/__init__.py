"""The report on a résumé screener."""
