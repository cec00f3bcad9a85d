"""`rank`: one method's view of a name's candidates."""
