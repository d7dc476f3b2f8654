from django.urls import path

from club.ledger.views import day, enter, game, picker

app_name = "ledger"
urlpatterns = [
    path("enter/", enter.enter, name="enter"),
    path("enter/players/", picker.pick, name="pick"),
    path("day/", day.today, name="today"),
    path("day/<str:day>/", day.day_sheet, name="day"),
    path("games/<int:pk>/", game.game, name="game"),
    path("games/<int:pk>/correct/", enter.correct, name="correct"),
]
