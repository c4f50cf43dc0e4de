"""Markup rules as one standard XQuery, and running a query on Saxon."""
