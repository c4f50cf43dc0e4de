"""The search pages and the API."""
