"""Pay, and ratings on a scale, compared as amounts."""
