"""Evenhand checks letters, decisions and AI models for unequal treatment.

The public interface is the ``evenhand`` command and the files it writes. The modules in this package are internal.
"""

__version__ = "0.1.0"


# Raised by any release in which the same input can give another figure or verdict. docs/concepts.md lists the versions.
METHOD_VERSION = 3
