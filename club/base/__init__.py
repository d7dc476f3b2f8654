"""What every app stands on: the page frame, typed input, headers and the command base."""
