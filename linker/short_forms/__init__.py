"""Short forms and their long forms."""
