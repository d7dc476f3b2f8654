"""The mathematics of a league's standings."""
