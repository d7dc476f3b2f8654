ROLES = {
    "rulebook:add": "owner",
    "rulebook:copy": "owner",
    "rulebook:default": "owner",
    "rulebook:download": "staff",
    "rulebook:edit": "owner",
    "rulebook:example": "owner",
    "rulebook:from_file": "owner",
    "rulebook:from_preset": "owner",
    "rulebook:list": "staff",
    "rulebook:resume": "owner",
    "rulebook:retire": "owner",
    "rulebook:show": "staff",
    "rulebook:upload": "owner",
}


def furnish(text, cast):
    return {}
