from club.tournaments.urls import hall, organising, table

app_name = "tournaments"
urlpatterns = [*table.urlpatterns, *organising.urlpatterns, *hall.urlpatterns]
