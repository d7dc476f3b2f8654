"""What all apps share: the page frame, parsing, middleware and the base class of commands."""
