"""Grades (級 and 段): the ladder, everyone's place on it, and the list for the wall."""
