"""Whether a page still reads as the site used to. Pure functions."""
