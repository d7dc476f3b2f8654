"""Backups: one checksummed SQLite file from either database, made by hand or automatically."""
