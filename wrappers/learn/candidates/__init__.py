"""Candidate paths, made of the six segments and of labels."""
