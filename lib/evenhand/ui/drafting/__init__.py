"""Having a model write letters, from either page about letters."""
