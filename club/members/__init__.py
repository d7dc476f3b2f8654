"""People, accounts, the club's settings and the log of changes."""
