"""Backups: one sealed SQLite file from either database, made by hand or by the clock."""
