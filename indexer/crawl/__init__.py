"""Archives in, page text out, with an account of everything that was not a page."""
