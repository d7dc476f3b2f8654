from django.urls import path

from club.board import views

app_name = "board"
urlpatterns = [
    path("board/", views.board_page, name="show"),
    path("board/news/", views.news, name="news"),
]
