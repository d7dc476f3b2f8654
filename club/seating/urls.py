from django.urls import path

from club.seating import views

app_name = "seating"
urlpatterns = [
    path("seating/", views.show, name="show"),
    path("seating/awaited/", views.awaited, name="awaited"),
    path("seating/tables/<int:pk>/", views.outcome, name="outcome"),
    path("seating/<str:day>/draw/", views.draw, name="draw"),
    path("seating/<str:day>/change/", views.change, name="change"),
    path("seating/<str:day>/take-back/", views.take_back, name="take_back"),
]
