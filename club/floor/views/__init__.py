"""The floor's screen, what a tap on it does, and the owner's page for its tables."""
