"""Reading a roster: `reading` makes rows of cells, and `plan` matches them to members."""
