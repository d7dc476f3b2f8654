"""One module for each shape of sheet: how it is recognised, and how its games are read."""
