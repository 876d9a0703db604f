"""The test of a résumé screener: each résumé under many names, with all else the same."""
