from django.urls import path

from club.guides import views

app_name = "guides"
urlpatterns = [path("guides/<slug:name>/", views.guide, name="guide")]
