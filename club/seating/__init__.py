"""Drawing the tables, and following them until their games are entered."""
