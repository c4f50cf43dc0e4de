"""Guessing the list of books in JSON, be it a reply or a part of a script."""
