"""What a table's screen needs beside the engine: the state in mid-hand, edits, and rates."""
