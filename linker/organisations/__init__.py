"""Names of organisations and venues, compared with no rule that is meant for people."""
