from django.urls import path

from club.tournaments.views import table

urlpatterns = [
    path("", table.tournaments, name="list"),
    path("<int:pk>/", table.table, name="table"),
]
