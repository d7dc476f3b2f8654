from django.urls import path

from club.league.views import awards, front, grades, member, standings

app_name = "league"
urlpatterns = [
    path("home/", front.front_page, name="front"),
    path("standings/", standings.standings_page, name="standings"),
    path("awards/", awards.choose, name="awards"),
    path("certificates/", awards.certificates, name="certificates"),
    path("grades/", grades.grade_list, name="grades"),
    path("grades/ladder/", grades.edit_ladder, name="ladder"),
    path("standings/me/", member.pick_me, name="me"),
    path("standings/members/<int:pk>/", member.member_page, name="member"),
]
