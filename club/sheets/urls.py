from django.urls import path

from club.sheets import views

app_name = "sheets"
urlpatterns = [
    path("months/", views.months, name="months"),
    path("months/<str:month>.xlsx", views.workbook, name="workbook"),
]
