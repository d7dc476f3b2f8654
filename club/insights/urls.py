from django.urls import path

from club.insights.views import club, member, needs

app_name = "insights"
urlpatterns = [
    path("standings/members/<int:pk>/detail/", member.detail_page, name="detail"),
    path("standings/members/<int:pk>/opponents/", member.opponents_page, name="opponents"),
    path("standings/records/", club.records_page, name="records"),
    path("standings/yakuman/", club.yakuman_page, name="yakuman"),
    path("standings/race/", club.race_page, name="race"),
    path("seasons/<int:season>/race/", club.season_race_page, name="season_race"),
    path("standings/needs/table/", needs.table_page, name="table"),
    path("standings/needs/", needs.needs_page, name="needs"),
]
