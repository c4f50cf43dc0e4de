"""One site's pages to listings. Knows no database."""
