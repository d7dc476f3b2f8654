from django.urls import path

from club.floor.views import screen, setup, taps

app_name = "floor"
urlpatterns = [
    path("floor/", screen.floor_page, name="floor"),
    path("floor/now/", screen.news, name="news"),
    path("floor/tap/", taps.tap, name="tap"),
    path("floor/tables/", setup.tables, name="tables"),
]
