"""The rule for the members of a set of tuples: the records of a page, or a group inside each."""
