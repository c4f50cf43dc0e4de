"""The index that needs no server: Whoosh segments in a folder."""
