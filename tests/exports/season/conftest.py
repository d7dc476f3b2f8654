from tests.seasons.conftest import _after_the_seasons, league, spring  # noqa: F401
