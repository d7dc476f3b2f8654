"""The owner's page of tokens."""

from typing import cast

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from club.api.models import MAX_TOKEN_NAME, Token
from club.api.tokens import make_token, revoke
from club.base.forms import Form
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.models import Account
from club.members.receipts import form_key

STOPPED_SHOWN = 20


class TokenForm(Form):
    name = forms.CharField(
        label=gettext_lazy("What it is for"),
        max_length=MAX_TOKEN_NAME,
        help_text=gettext_lazy("Such as “Chat bot”. The log shows this name."),
    )
    access = forms.ChoiceField(
        label=gettext_lazy("What it may do"),
        choices=Token.Access.choices,
        initial=Token.Access.READ,
        widget=forms.RadioSelect,
        help_text=gettext_lazy(
            "To read is to see what members see. A token that writes also enters, corrects and "
            "voids games, and sees real names, fees and notes, as staff do."
        ),
    )


@allow(Role.OWNER)
@once
def tokens(request: ClubRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.showing_refusal():
            by, seed = cast(Account, request.account), form_key(request, "token secret")
            token, secret = make_token(by=by, seed=seed, **form.cleaned_data)
            response = render(request, "api/made.html", {"token": token, "secret": secret})
            add_never_cache_headers(response)  # Or the browser's back button would show it.
            return response
    newest_first = Token.objects.select_related("account").order_by("-pk")
    working = newest_first.working()
    stopped = newest_first.exclude(pk__in=working)[:STOPPED_SHOWN]
    context = {"form": form, "working": working, "stopped": stopped}
    return render(request, "api/tokens.html", context)


@allow(Role.OWNER)
@once
@require_POST
def revoke_token(request: ClubRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=pk)
    revoke(token, request.account)
    messages.success(request, _("The token “%(name)s” no longer works.") % {"name": token.name})
    return redirect("api:tokens")
