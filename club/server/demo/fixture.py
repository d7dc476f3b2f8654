import tomllib
from functools import cache
from typing import Any

from django.conf import settings


@cache
def fixture(name: str) -> dict[str, Any]:
    with (settings.ASSETS_DIR / "fixtures" / "demo" / f"{name}.toml").open("rb") as file:
        return tomllib.load(file)
