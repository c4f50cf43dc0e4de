"""Many wrappers to one catalogue."""
