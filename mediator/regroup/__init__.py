"""Keeping the stored books in line with their listings: the decisions of `merge`, applied to the store."""
