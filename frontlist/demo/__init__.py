"""Invented publishers, served over HTTP on loopback, for the demo and the tests."""
