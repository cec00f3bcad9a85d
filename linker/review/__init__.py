"""The review loop of `link` and `match`: the page where people decide, and the CSV of what they decided."""
