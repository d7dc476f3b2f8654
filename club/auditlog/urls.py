from django.urls import path

from club.auditlog import views

app_name = "auditlog"
urlpatterns = [
    path("log/", views.log, name="log"),
]
