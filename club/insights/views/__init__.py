"""The pages, all of which viewers may read."""
