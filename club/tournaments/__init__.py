"""Tournaments: competitions that count only the games of their own rounds."""
