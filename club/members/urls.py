from django.urls import path

from club.members.views import (
    accounts,
    groups,
    members,
    picker,
    settings,
    shared_device,
    sign_in,
    viewing,
)

app_name = "members"
urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign_in"),
    path("sign-out/", sign_in.sign_out, name="sign_out"),
    path("menu/", sign_in.menu, name="menu"),
    path("members/", members.member_list, name="list"),
    path("members/search/", picker.search, name="search"),
    path("members/add-player/", picker.add_player, name="add_player"),
    path("members/groups/", groups.group_list, name="groups"),
    path("members/add/", members.add, name="add"),
    path("members/<int:pk>/edit/", members.edit, name="edit"),
    path("members/<int:pk>/remove-alias/", members.remove_alias, name="remove_alias"),
    path("accounts/", accounts.account_list, name="accounts"),
    path("accounts/add/", accounts.add, name="add_account"),
    path("accounts/<int:pk>/", accounts.edit, name="account"),
    path("password/", accounts.own_password, name="password"),
    path("settings/", settings.club_settings, name="settings"),
    path("settings/look/", settings.look, name="look"),
    path("notice/", settings.notice, name="notice"),
    path("logo.png", settings.logo, name="logo"),
    path("viewing/", viewing.who_can_see, name="viewing"),
    path("viewing/replace-link/", viewing.replace_link, name="replace_link"),
    path("v/<str:token>/", viewing.open_link, name="viewer_link"),
    path("screen-code/", viewing.use_screen_code, name="screen_code"),
    path("counter/", shared_device.tap, name="tap"),
    path("counter/share/", shared_device.share, name="share"),
    path("counter/owner/", shared_device.unlock, name="unlock"),
]
