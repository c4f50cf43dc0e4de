"""Follows publishers' sites and gives one place to search their new books.

The names in `__all__` are the Python interface. Every module under this package is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Book", "Catalogue", "Error", "Listing", "Record", "Run", "extract", "learn"]

if TYPE_CHECKING:
    from frontlist.library.calls import Error
    from frontlist.library.catalogue import Catalogue
    from frontlist.library.rules import extract, learn
    from frontlist.library.shapes import Book, Listing, Record, Run
else:
    # Each is imported at its first use, so that the command line starts at once.
    _MODULES = {"Catalogue": "catalogue", "Error": "calls", "extract": "rules", "learn": "rules"}

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'frontlist' has no attribute {name!r}")
        return getattr(import_module(f"frontlist.library.{_MODULES.get(name, 'shapes')}"), name)

    def __dir__():
        return __all__
