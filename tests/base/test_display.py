import pytest


def test_the_browsers_language_is_used_until_the_switch_is(as_viewer):
    def title():
        return as_viewer.get("/standings/", headers={"Accept-Language": "ja-JP,en;q=0.5"}).text

    assert "順位表" in title()
    as_viewer.post("/language/", {"language": "en", "next": "/standings/"})
    assert "順位表" not in title()


def test_large_print_is_remembered(as_viewer):
    page = as_viewer.post("/display/", {"print": "large", "next": "/standings/"}, follow=True)
    assert 'class="print-large theme-auto colour-green"' in page.text


@pytest.mark.parametrize(
    "target", ["//elsewhere.example/", "https://elsewhere.example/", "/\\elsewhere.example", "x"]
)
def test_a_form_leads_back_only_to_this_site(as_viewer, target):
    assert as_viewer.post("/display/", {"print": "large", "next": target}).url == "/"


def test_a_missing_page_is_a_designed_page_in_the_readers_language(as_viewer):
    page = as_viewer.get("/nothing/", headers={"Accept-Language": "ja"})
    assert (page.status_code, "ページが見つかりません" in page.text) == (404, True)
