"""Keeping score hand by hand."""
