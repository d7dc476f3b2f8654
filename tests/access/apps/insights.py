PAGES = ("detail", "opponents", "records", "yakuman", "race", "season_race", "table", "needs")
ROLES = {f"insights:{page}": "viewer" for page in PAGES}


def furnish(text, cast):
    return {}
