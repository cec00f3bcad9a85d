"""From names to people: who stands behind each authorship, under an id that lasts."""
