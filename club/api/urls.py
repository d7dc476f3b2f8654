from django.urls import include, path

from club.api import views
from club.api.v1.urls import urlpatterns as v1
from club.base.errors import API_ROOT

app_name = "api"
urlpatterns = [
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="revoke"),
    path(API_ROOT.removeprefix("/"), include((v1, "v1"))),
]
