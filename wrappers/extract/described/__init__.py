"""Readers for pages that say what their own values mean, and so need no rules."""
