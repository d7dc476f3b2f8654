"""Drawing the tables, the board for the wall, and pictures for the chat group."""
