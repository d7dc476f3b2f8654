from django.urls import path

from club.tournaments.views import clock, entry, hall, paper, reveal

urlpatterns = [
    path("<int:pk>/screen/", hall.screen, name="screen"),
    path("<int:pk>/seating/", hall.seating, name="seating"),
    path("<int:pk>/clock/", clock.controls, name="clock"),
    path("<int:pk>/reveal/", reveal.reveal, name="reveal"),
    path("<int:pk>/cards/", paper.cards, name="cards"),
    path("<int:pk>/rounds/<int:number>/slips/", paper.slips, name="slips"),
    path("<int:pk>/rounds/<int:number>/wall/", paper.wall, name="wall"),
    path("<int:pk>/rounds/<int:number>/standings/", paper.standings_sheet, name="standings_sheet"),
    path("<int:pk>/rounds/<int:number>/enter/", entry.enter, name="enter"),
    path("<int:pk>/send/<str:token>/", entry.send, name="send"),
]
