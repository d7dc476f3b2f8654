from django.urls import path

from club.server import connection

app_name = "server"
urlpatterns = [
    path("connect/", connection.connect, name="connect"),
    path("connect/poster/", connection.poster, name="poster"),
    path("connect/phones/", connection.switch_phones, name="phones"),
]
