"""The collaboration network: its growth, its central authors, its venues, and models of it."""
