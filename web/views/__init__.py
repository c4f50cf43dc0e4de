"""One module for each group of pages. The application takes the `routes` of every module here."""
