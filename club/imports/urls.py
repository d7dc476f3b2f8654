from django.urls import include, path

from club.imports import views
from club.imports.roster import views as roster

app_name = "imports"
urlpatterns = [
    path("past/", include("club.imports.totals.urls")),
    path("members/import/", roster.import_page, name="roster"),
    path("import/", views.import_page, name="import"),
    path("import/progress/", views.progress, name="progress"),
    path("import/<int:pk>/undo/", views.undo, name="undo"),
]
