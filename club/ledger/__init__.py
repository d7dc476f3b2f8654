"""Games, their revisions, the rule versions that settled them, and the sums derived from them."""
