"""The best method that never compares the spellings: its evidence, and the weights that join it."""
