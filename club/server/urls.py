from django.urls import path

from club.server.backups.views import backups, check, restore
from club.server.views import clock, connection, first_run

app_name = "server"
urlpatterns = [
    path("setup/", first_run.setup, name="setup"),
    path("setup/restore/", restore.restore_instead, name="setup_restore"),
    path("demo/", first_run.open_demo, name="demo"),
    path("connect/", connection.connect, name="connect"),
    path("connect/poster/", connection.poster, name="poster"),
    path("connect/entry-poster/", connection.entry_poster, name="entry_poster"),
    path("connect/phones/", connection.switch_phones, name="phones"),
    path("date/", clock.confirm_date, name="clock"),
    path("backups/", backups.backups, name="backups"),
    path("backups/now/", backups.back_up_now, name="back_up_now"),
    path("backups/download/", backups.download, name="download_backup"),
    path("backups/second-folder/", backups.set_second_folder, name="second_folder"),
    path("backups/restore/", restore.restore, name="restore"),
    path("backups/check/", check.check_data, name="check"),
]
