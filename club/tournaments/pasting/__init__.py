"""Reading cells that the organiser pastes: an entry list, and a seating plan."""
