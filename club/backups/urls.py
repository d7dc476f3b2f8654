from django.urls import path

from club.backups.views import backups, check, clock, restore

app_name = "backups"
urlpatterns = [
    path("setup/restore/", restore.restore_instead, name="setup_restore"),
    path("date/", clock.confirm_date, name="clock"),
    path("backups/", backups.backups, name="backups"),
    path("backups/now/", backups.back_up_now, name="back_up_now"),
    path("backups/download/", backups.download, name="download_backup"),
    path("backups/second-folder/", backups.set_second_folder, name="second_folder"),
    path("backups/restore/", restore.restore, name="restore"),
    path("backups/check/", check.check_data, name="check"),
]
