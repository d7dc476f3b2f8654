from django.urls import path

from club.seating.views import board, draws

app_name = "seating"
urlpatterns = [
    path("seating/", draws.show, name="show"),
    path("seating/awaited/", draws.awaited, name="awaited"),
    path("seating/tables/<int:pk>/", draws.outcome, name="outcome"),
    path("seating/<str:day>/draw/", draws.draw, name="draw"),
    path("seating/<str:day>/change/", draws.change, name="change"),
    path("seating/<str:day>/take-back/", draws.take_back, name="take_back"),
    path("board/", board.board_page, name="board"),
    path("board/news/", board.news, name="board_news"),
]
