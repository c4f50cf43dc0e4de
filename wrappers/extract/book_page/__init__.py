"""The general reader: the page of any one book to a record, with no rules."""
