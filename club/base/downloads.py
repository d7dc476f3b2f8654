"""Names for downloads. File systems take 255 bytes, and a browser adds some of its own."""

import re

_MOST_LETTERS = 40  # of up to four bytes each


def fit_for_file_name(text: str) -> str:
    """Shortens a user's text, and replaces the characters that Windows refuses."""
    return re.sub(r'[\\/:*?"<>|]', "_", text)[:_MOST_LETTERS]


def words_for_file_name(text: str) -> str:
    """As `fit_for_file_name`, keeping only its words, with hyphens between. It may be empty."""
    return fit_for_file_name("-".join(re.findall(r"\w+", text))).strip("-")
