import re
from html import unescape


def words(response):
    """The page's text, on one line."""
    assert response.status_code == 200
    main = response.text.partition("<main>")[2].partition("</main>")[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", main)).split())
