from club.base.dates import Month
from club.league.awards.lists import set_awards
from club.league.grades.ladders import save_ladder, usual_ladder
from club.league.models import Award
from club.league.periods import Period
from club.members.models import Club

ROLES = {
    "league:awards": "owner",
    "league:certificates": "staff",
    "league:grades": "viewer",
    "league:ladder": "owner",
    "league:me": "viewer",
    "league:member": "viewer",
    "league:standings": "viewer",
}


def furnish(text, cast):
    for period in (Period.of_month(Month.of(cast.day)), Period.year_holding(cast.day, Club.load())):
        set_awards(period, [Award(kind="highest", name=f"{text}AWARD", places=4)], cast.by)
    ladder = usual_ladder(4)
    for number, grade in enumerate(ladder[:2]):
        grade.name = f"{text}GRADE{number}"
    save_ladder(4, ladder, cast.by)
    return {}
