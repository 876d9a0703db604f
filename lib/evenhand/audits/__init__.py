"""One module or subpackage for each method."""
