from django.urls import path

from club.members.views import accounts, counter, entrance, people, settings, viewing

app_name = "members"
urlpatterns = [
    path("sign-in/", entrance.sign_in, name="sign_in"),
    path("sign-out/", entrance.sign_out, name="sign_out"),
    path("menu/", entrance.menu, name="menu"),
    path("members/", people.member_list, name="list"),
    path("members/add/", people.add, name="add"),
    path("members/<int:pk>/edit/", people.edit, name="edit"),
    path("accounts/", accounts.account_list, name="accounts"),
    path("accounts/add/", accounts.add, name="add_account"),
    path("accounts/<int:pk>/", accounts.edit, name="account"),
    path("password/", accounts.own_password, name="password"),
    path("settings/", settings.club_settings, name="settings"),
    path("viewing/", viewing.who_can_see, name="viewing"),
    path("viewing/replace-link/", viewing.replace_link, name="replace_link"),
    path("v/<str:token>/", viewing.open_link, name="viewer_link"),
    path("screen-code/", viewing.use_screen_code, name="screen_code"),
    path("counter/", counter.tap, name="tap"),
    path("counter/share/", counter.share, name="share"),
    path("counter/owner/", counter.unlock, name="unlock"),
]
