"""The page on which an organisation tests its own prompt."""
