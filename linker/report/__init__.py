"""Reports: single HTML files that share one look and fetch nothing."""
