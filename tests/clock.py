"""For tests whose result would depend on the day on which they run."""

from datetime import UTC, datetime


def run_on(monkeypatch, year, month, day):
    """Moves the clock to noon in Tokyo on that day, and lets it run on."""
    ahead = datetime(year, month, day, 3, tzinfo=UTC) - datetime.now(UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime.now(UTC) + ahead)
