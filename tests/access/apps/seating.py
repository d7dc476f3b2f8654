from club.members.models import Club
from club.seating.drawing import Plan, draw_more
from club.seating.schedule import schedule_on

ROLES = {
    "seating:awaited": "staff",
    "seating:board": "viewer",
    "seating:board_news": "viewer",
    "seating:change": "staff",
    "seating:day_results": "viewer",
    "seating:draw": "staff",
    "seating:show": "viewer",
    "seating:take_back": "staff",
}


def furnish(text, cast):
    for day in (cast.day, Club.load().today()):
        draw_more(schedule_on(day), cast.members, Plan(cast.rules), 2, cast.by)
    return {}
