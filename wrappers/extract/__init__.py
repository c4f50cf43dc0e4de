"""A page to raw records."""
