"""The site config: its types, its XML schema, and reading it."""
