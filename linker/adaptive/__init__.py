"""Adaptive querying (thesis Algorithm 1): a cheap method first, and a costly one where it seems to fail."""
