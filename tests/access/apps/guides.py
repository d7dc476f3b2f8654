ROLES = {"guides:guide": "staff"}


def furnish(text, cast):
    return {"guides name": "staff"}
