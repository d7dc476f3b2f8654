from django.urls import path

from club.table.views import game, games, hand, joining, seating
from club.table.visit import View, for_players, for_staff

_PAGES: list[tuple[str, View, str]] = [
    ("", games.games, "games"),
    ("new/", seating.start, "start"),
    ("<slug:key>/", game.game, "game"),
    ("<slug:key>/seats/", seating.reseat, "seats"),
    ("<slug:key>/code/", joining.code, "code"),
    ("<slug:key>/hand/", hand.hand, "next_hand"),
    ("<slug:key>/hand/<int:number>/", hand.hand, "hand"),
]

app_name = "table"
urlpatterns = [
    *(path(f"table/{route}", for_staff(view), name=name) for route, view, name in _PAGES),
    *(
        path(f"submit/<str:token>/table/{route}", for_players(view), name=f"linked_{name}")
        for route, view, name in [*_PAGES, ("<slug:key>/join/<slug:code>/", joining.join, "join")]
    ),
]
