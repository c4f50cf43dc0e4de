"""The shared schema: its types, its XML and JSON forms, and one parser per kind of value."""
