"""Catalogue files to raw records, as people really save them."""
