"""Running the site: first run, serving, connecting phones and the sample club."""
