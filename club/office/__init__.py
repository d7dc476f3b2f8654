"""The pages for keeping the books: adjustments, month close, settling again, merges and the log."""
