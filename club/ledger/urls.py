from django.urls import path

from club.ledger.views import approval, day, enter, game, picker, submission

app_name = "ledger"
urlpatterns = [
    path("enter/", enter.enter, name="enter"),
    path("enter/players/", picker.pick, name="pick"),
    path("day/", day.today, name="today"),
    path("day/<str:day>/", day.day_sheet, name="day"),
    path("games/<int:pk>/", game.game, name="game"),
    path("games/<int:pk>/correct/", enter.correct, name="correct"),
    path("entry-link/", approval.entry_link, name="entry_link"),
    path("submit/<str:token>/", submission.submit, name="submit"),
    path("submit/<str:token>/players/", submission.pick, name="submit_pick"),
    path("approve/", approval.approve, name="approve"),
]
