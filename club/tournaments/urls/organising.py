from django.urls import path

from club.tournaments.views import check_in, draws, entrants, organising

urlpatterns = [
    path("new/", organising.add, name="add"),
    path("<int:pk>/run/", organising.home, name="home"),
    path("<int:pk>/settings/", organising.edit, name="edit"),
    path("<int:pk>/remove/", organising.remove, name="remove"),
    path("<int:pk>/entrants/", entrants.entrants, name="entrants"),
    path("<int:pk>/entrants/add/", entrants.add_entrants, name="add_entrants"),
    path("<int:pk>/entrants/paste/", entrants.paste_entrants, name="paste_entrants"),
    path("<int:pk>/entrants/<int:member>/", entrants.entrant, name="entrant"),
    path("<int:pk>/entrants/<int:member>/attendance/", entrants.attendance_of, name="attendance"),
    path("<int:pk>/check-in/", check_in.check_in, name="check_in"),
    path("<int:pk>/check-in/arrivals/", check_in.arrivals, name="arrivals"),
    path("<int:pk>/draw/", draws.draw, name="draw"),
    path("<int:pk>/draw/plan/", draws.plan, name="plan"),
    path("<int:pk>/draw/again/", draws.refit, name="refit"),
    path("<int:pk>/draw/<int:number>/", draws.round_page, name="round"),
    path("<int:pk>/cut/", draws.cut, name="cut"),
    path("<int:pk>/cut/take-back/", draws.take_back_cut, name="take_back_cut"),
]
