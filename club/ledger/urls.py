from django.urls import path

from club.ledger.views import (
    adjustments,
    approval,
    day,
    enter,
    evenings,
    game,
    months,
    people,
    resettling,
    submission,
)

app_name = "ledger"
urlpatterns = [
    path("enter/", enter.enter, name="enter"),
    path("day/", day.today, name="today"),
    path("day/<str:day>/", day.by_table, name="day"),
    path("day/<str:day>/people/", day.by_person, name="day_by_person"),
    path("day/<str:day>/note/", evenings.edit, name="evening"),
    path("evenings/", evenings.evening_list, name="evenings"),
    path("blank-sheet/", evenings.blank_sheet, name="blank_sheet"),
    path("games/<int:pk>/", game.game, name="game"),
    path("games/<int:pk>/correct/", enter.correct, name="correct"),
    path("entry-link/", approval.entry_link, name="entry_link"),
    path("submit/<str:token>/", submission.submit, name="submit"),
    path("submit/<str:token>/players/", submission.pick, name="submit_pick"),
    path("approve/", approval.approve, name="approve"),
    path("adjustments/", adjustments.adjustments, name="adjustments"),
    path("adjustments/add/", adjustments.add, name="add_adjustment"),
    path("adjustments/<int:pk>/", adjustments.adjustment, name="adjustment"),
    path("months/", months.month_to_close, name="months"),
    path("months/<str:month>/close/", months.month_page, name="month"),
    path("months/<str:month>/ranking/", months.terms, name="month_terms"),
    path("settle-again/", resettling.resettle, name="resettle"),
    path("settle-again/<int:pk>/undo/", resettling.undo, name="undo_resettling"),
    path("members/<int:pk>/merge/", people.merge, name="merge"),
    path("members/<int:pk>/unmerge/", people.unmerge, name="unmerge"),
    path("members/<int:pk>/erase/", people.erase, name="erase"),
]
