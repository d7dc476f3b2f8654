"""Version 1 of the JSON API. Keys may be added to it; none may go or change its meaning."""
