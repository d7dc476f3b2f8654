from django.urls import path

from club.server.views import cards, connection, first_run, handover, lost_password

app_name = "server"
urlpatterns = [
    path("setup/", first_run.setup, name="setup"),
    path("demo/", first_run.open_demo, name="demo"),
    path("handing-over/", handover.handover, name="handover"),
    path("members/cards/", cards.cards, name="cards"),
    path("connect/", connection.connect, name="connect"),
    path("connect/poster/", connection.poster, name="poster"),
    path("connect/entry-poster/", connection.entry_poster, name="entry_poster"),
    path("connect/phones/", connection.switch_phones, name="phones"),
    path("connect/keep-address/", connection.keep_port, name="keep_port"),
    # Under the sign-in page, so that they too work while the PC's date is in doubt.
    path("sign-in/lost/", lost_password.ask, name="lost_password"),
    path("sign-in/new-password/", lost_password.new_password, name="new_password"),
]
