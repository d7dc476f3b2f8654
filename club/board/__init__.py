"""The board for a TV: the latest results, the standings and the next tables."""
