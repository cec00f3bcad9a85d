"""Two lists: the entity of each left row among the right rows."""
