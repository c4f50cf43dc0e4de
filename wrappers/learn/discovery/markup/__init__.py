"""Guessing the list of books in a page of markup, and the fields of each book."""
