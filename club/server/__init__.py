"""Running the site: first run, serving, the sample club, and checking the data."""
