"""Seasons, stages, divisions and teams."""
