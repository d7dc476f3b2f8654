from django.urls import path

from club.server import clock_views, connection, first_run
from club.server.backups import check_views, restore_views, views

app_name = "server"
urlpatterns = [
    path("setup/", first_run.setup, name="setup"),
    path("setup/restore/", restore_views.restore_instead, name="setup_restore"),
    path("demo/", first_run.open_demo, name="demo"),
    path("connect/", connection.connect, name="connect"),
    path("connect/poster/", connection.poster, name="poster"),
    path("connect/entry-poster/", connection.entry_poster, name="entry_poster"),
    path("connect/phones/", connection.switch_phones, name="phones"),
    path("date/", clock_views.confirm_date, name="clock"),
    path("backups/", views.backups, name="backups"),
    path("backups/now/", views.back_up_now, name="back_up_now"),
    path("backups/download/", views.download, name="download_backup"),
    path("backups/second-folder/", views.set_second_folder, name="second_folder"),
    path("backups/restore/", restore_views.restore, name="restore"),
    path("backups/check/", check_views.check_data, name="check"),
]
