from django.urls import path, register_converter
from django.urls.converters import IntConverter

from club.rulebook.views import adding, changing, editor, house, reading


class TableSize(IntConverter):
    regex = "[34]"


register_converter(TableSize, "table_size")

app_name = "rulebook"
urlpatterns = [
    path("rules/", reading.rule_sets, name="list"),
    path("rules/add/", adding.choose, name="add"),
    path("rules/add/<slug:key>/", adding.from_preset, name="from_preset"),
    path("rules/upload/", adding.upload, name="upload"),
    path("rules/upload/<table_size:players>/", adding.from_file, name="from_file"),
    path("rules/example/<table_size:players>/", editor.example, name="example"),
    path("house/", house.page, name="house"),
    path("house/<int:pk>/", house.page, name="house"),
    path("house/<int:pk>/notes/", house.notes, name="notes"),
    # With no version's number, these take the version that applies today.
    path("rules/<int:pk>/", reading.show, name="show"),
    path("rules/<int:pk>/edit/", changing.edit, name="edit"),
    path("rules/<int:pk>/copy/", adding.from_copy, name="copy"),
    path("rules/<int:pk>/v<int:number>/", reading.show, name="show"),
    path("rules/<int:pk>/v<int:number>/edit/", changing.edit, name="edit"),
    path("rules/<int:pk>/v<int:number>/copy/", adding.from_copy, name="copy"),
    path("rules/<int:pk>/v<int:number>.toml", reading.download, name="download"),
    path("rules/<int:pk>/default/", changing.set_standing, {"standing": "default"}, "default"),
    path("rules/<int:pk>/retire/", changing.set_standing, {"standing": "retired"}, "retire"),
    path("rules/<int:pk>/resume/", changing.set_standing, {"standing": "in use"}, "resume"),
]
