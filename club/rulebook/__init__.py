"""The pages on which the owner reads and edits rule sets."""
