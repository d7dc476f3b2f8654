"""What is taken away as a file: the workbooks of a month and of a season, and pictures."""
