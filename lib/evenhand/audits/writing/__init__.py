"""Having a model write reference letters about matched women and men, for both audits of letters."""
