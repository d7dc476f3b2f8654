from tests.seating.conftest import _short_searches, finish, people, season, send, today  # noqa: F401
