"""The selector's own lists: saved searches, marks and holdings."""
