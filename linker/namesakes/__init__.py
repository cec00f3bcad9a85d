"""One name, several people."""
