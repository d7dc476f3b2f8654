from django.urls import path

from club.seasons.views import organising, player, reading, substitutes, trial, workbook

app_name = "seasons"
urlpatterns = [
    path("seasons/", reading.seasons, name="list"),
    path("seasons/add/", organising.add, name="add"),
    path("seasons/<int:pk>/", reading.table, name="table"),
    path("seasons/<int:pk>/players/<int:member>/", player.player, name="player"),
    path("seasons/<int:pk>/workbook/", workbook.workbook, name="workbook"),
    path("seasons/<int:pk>/manage/", organising.manage, name="manage"),
    path("seasons/<int:pk>/settings/", organising.edit, name="edit"),
    path("seasons/<int:pk>/copy/", organising.copy, name="copy"),
    path("seasons/<int:pk>/next/", organising.next_stage, name="next_stage"),
    path("seasons/<int:pk>/teams/add/", organising.add_team, name="add_team"),
    path("seasons/<int:pk>/teams/<int:team>/", organising.edit_team, name="team"),
    path("games/<int:game>/substitute/", substitutes.substitute, name="substitute"),
    path("try-a-rule/", trial.trial, name="trial"),
]
