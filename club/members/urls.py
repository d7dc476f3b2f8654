from django.urls import path

from club.members.views import accounts, entrance, people, settings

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
]
