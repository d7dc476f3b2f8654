"""The illustrated guides of docs/guides, served in the reader's language."""
