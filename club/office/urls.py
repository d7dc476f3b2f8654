from django.urls import path

from club.office.views import adjustments, log, months, people, resettling

app_name = "office"
urlpatterns = [
    path("log/", log.log, name="log"),
    path("adjustments/", adjustments.adjustments, name="adjustments"),
    path("adjustments/add/", adjustments.add, name="add_adjustment"),
    path("adjustments/<int:pk>/", adjustments.adjustment, name="adjustment"),
    path("months/<str:month>/close/", months.month_page, name="month"),
    path("months/<str:month>/ranking/", months.terms, name="month_terms"),
    path("settle-again/", resettling.resettle, name="resettle"),
    path("settle-again/<int:pk>/undo/", resettling.undo, name="undo_resettling"),
    path("members/<int:pk>/merge/", people.merge, name="merge"),
    path("members/<int:pk>/unmerge/", people.unmerge, name="unmerge"),
    path("members/<int:pk>/erase/", people.erase, name="erase"),
]
