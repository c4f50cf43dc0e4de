"""Follows publishers' sites and gives one place to search their new books."""
