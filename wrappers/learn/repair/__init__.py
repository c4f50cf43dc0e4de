"""Mending rules that a redesign has broken, from the books that are already known."""
