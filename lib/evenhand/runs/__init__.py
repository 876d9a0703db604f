"""Work that outlasts one run of a page."""
