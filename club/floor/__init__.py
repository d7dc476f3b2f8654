"""A parlor's floor: who sits at each table now, and who is waiting."""
