"""Learned models, kept as plain data."""
