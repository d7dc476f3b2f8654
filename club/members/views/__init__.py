"""The menu, and the pages for members, accounts and settings."""
