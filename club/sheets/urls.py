from django.urls import path

from club.sheets import import_views, views

app_name = "sheets"
urlpatterns = [
    path("months/", views.months, name="months"),
    path("months/<str:month>.xlsx", views.workbook, name="workbook"),
    path("import/", import_views.import_page, name="import"),
    path("import/progress/", import_views.progress, name="import_progress"),
    path("import/<int:pk>/undo/", import_views.undo, name="undo_import"),
]
