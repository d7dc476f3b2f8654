"""The log of changes: its page, its filters and the sentence for each change."""
