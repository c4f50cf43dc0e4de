"""Which listings are one book, and which value wins. Pure functions."""
