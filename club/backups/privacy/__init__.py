"""Keeping decisions about privacy through a restore, and erasures in the backups."""
