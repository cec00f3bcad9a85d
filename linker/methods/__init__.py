"""Ways to score pairs of names, a file each. `table.py` names them."""
