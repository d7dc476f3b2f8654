ROLES = {}


def furnish(text, cast):
    return {}
