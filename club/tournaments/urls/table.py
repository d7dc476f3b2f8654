from django.urls import path

from club.tournaments.views import penalties, prizes, table

urlpatterns = [
    path("", table.tournaments, name="list"),
    path("<int:pk>/", table.table, name="table"),
    path("<int:pk>/players/<int:member>/", table.player, name="player"),
    path("<int:pk>/penalties/", penalties.penalties, name="penalties"),
    path("<int:pk>/penalties/<int:penalty>/void/", penalties.void, name="void_penalty"),
    path("<int:pk>/awards/", prizes.choose, name="prizes"),
    path("<int:pk>/certificates/", prizes.certificates, name="certificates"),
    path("<int:pk>/finish/", prizes.finish, name="finish"),
    path("<int:pk>/report.csv", prizes.report, name="report"),
]
