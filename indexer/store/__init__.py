"""What a snapshot keeps on disk, and the Whoosh codec over it."""
