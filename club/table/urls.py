from django.urls import path

from club.members.form_guards import own_guards
from club.table.access import View, for_players, for_staff
from club.table.views import game, games, hand, seating

_FORMS: list[tuple[str, View, str]] = [
    ("", games.games, "games"),
    ("new/", seating.start, "start"),
    ("<slug:key>/", game.game, "game"),
    ("<slug:key>/seats/", seating.reseat, "seats"),
    ("<slug:key>/hand/", hand.hand, "next_hand"),
    ("<slug:key>/hand/<int:number>/", hand.hand, "hand"),
]
_STAFF, _LINKED = "table/", "submit/<str:token>/table/"

app_name = "table"
urlpatterns = [
    *(path(_STAFF + route, own_guards(for_staff(view)), name=name) for route, view, name in _FORMS),
    *(
        path(_LINKED + route, own_guards(for_players(view)), name=f"linked_{name}")
        for route, view, name in _FORMS
    ),
    path(f"{_STAFF}<slug:key>/code/", for_staff(games.code), name="code"),
    path(f"{_LINKED}<slug:key>/code/", for_players(games.code), name="linked_code"),
    path(f"{_LINKED}<slug:key>/join/<slug:code>/", for_players(games.join), name="linked_join"),
]
