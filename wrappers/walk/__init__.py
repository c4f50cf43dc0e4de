"""Going through a site: building its requests, turning its pages and following links to each book."""
