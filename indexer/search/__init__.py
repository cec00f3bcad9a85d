"""Queries, matching, ranking, snippets and mentions."""
