"""The wording of the check for made-up statements."""
