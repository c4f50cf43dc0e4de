"""The query language, text analysis, the index and the live fan-out."""
