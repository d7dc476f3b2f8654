import pytest

from club.publishing import automatic
from club.publishing.site import building


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    monkeypatch.setattr("club.base.pacing._SECONDS_FOR_A_SAVE", 0)
    monkeypatch.setattr(automatic, "start", automatic.catch_up)  # No thread sees a test's data.


@pytest.fixture
def small_site(monkeypatch):
    """Stands in for the pages, which take longer to make than these tests to run."""
    files = {"index.html": b"front", "assets/a.css": b"style"}
    monkeypatch.setattr(building, "build_site", lambda with_pocket: dict(files))
    return files


@pytest.fixture
def web(tmp_path):
    (folder := tmp_path / "web").mkdir()
    return folder
