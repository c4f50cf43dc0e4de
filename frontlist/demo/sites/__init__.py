"""One module for each kind of demo site."""
