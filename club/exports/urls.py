from django.urls import path

from club.exports.views import months, pictures, seasons

app_name = "exports"
urlpatterns = [
    path("months/", months.months, name="months"),
    path("months/<str:month>.xlsx", months.workbook, name="workbook"),
    path("seasons/<int:pk>/workbook/", seasons.workbook, name="season_workbook"),
    path("pictures/standings/", pictures.period_picture, name="period_picture"),
    path("pictures/seasons/<int:pk>/", pictures.season_picture, name="season_picture"),
    path("pictures/day/<str:day>/", pictures.day_results, name="day_results"),
]
