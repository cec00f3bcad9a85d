"""Personal names: parsing, comparison and blocking."""
