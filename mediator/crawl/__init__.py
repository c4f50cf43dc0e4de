"""Crawl runs, site health and the schedule."""
