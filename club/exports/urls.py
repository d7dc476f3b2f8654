from django.urls import path

from club.exports import views

_HANDOUTS = {"workbook": views.workbook, "poster": views.poster, "picture": views.picture}

app_name = "exports"
urlpatterns = [
    path("members/roster.xlsx", views.roster, name="roster"),
    path("standings/workbook/", views.workbook, name="period_workbook"),
    path("standings/poster/", views.poster, name="poster"),
    path("standings/picture/", views.picture, name="picture"),
    *(
        path(f"{kind}s/<int:pk>/{name}/", view, {"kind": kind}, f"{kind}_{name}")
        for kind in ("season", "tournament")
        for name, view in _HANDOUTS.items()
    ),
    path("day/<str:day>/report/", views.daily_report, name="daily_report"),
    path("months/<str:month>.xlsx", views.whole_month, name="workbook"),
]
