from django.urls import path

from club.ledger.views import approving, day, enter, game, picker, submitting

app_name = "ledger"
urlpatterns = [
    path("enter/", enter.enter, name="enter"),
    path("enter/players/", picker.pick, name="pick"),
    path("day/", day.today, name="today"),
    path("day/<str:day>/", day.day_sheet, name="day"),
    path("games/<int:pk>/", game.game, name="game"),
    path("games/<int:pk>/correct/", enter.correct, name="correct"),
    path("entry-link/", approving.entry_link, name="entry_link"),
    path("submit/<str:token>/", submitting.submit, name="submit"),
    path("submit/<str:token>/players/", submitting.pick, name="submit_pick"),
    path("approve/", approving.approve, name="approve"),
]
