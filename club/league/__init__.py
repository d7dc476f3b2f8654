"""Standings and members' pages."""
