ROLES = {
    "league:me": "viewer",
    "league:member": "viewer",
    "league:standings": "viewer",
}


def furnish(text, cast):
    return {}
