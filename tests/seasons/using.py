"""Using the seasons as people and scripts do."""

import io
import json

from django.core.management import call_command

from club.seasons.models import Competition
from club.seasons.tables import season_table


def send(client, address, **typed):
    """Opens a form, and sends it as it is filled in, with these changes."""
    form = client.get(address).context["form"]
    shown = {field.name: field.value() for field in form}
    data = {name: "" if value is None else value for name, value in (shown | typed).items()}
    lists = [
        name
        for name, field in form.fields.items()
        if hasattr(field.widget, "allow_multiple_selected")
    ]
    return client.post(address, {k: v for k, v in data.items() if v != "" or k not in lists})


def errors(response):
    return {name: " ".join(found) for name, found in response.context["form"].errors.items()}


def totals(season):
    table = season_table(Competition.objects.get(pk=season.pk))
    return {each.name: each.row.score.total for each in table.rows}


def standings(*flags):
    out = io.StringIO()
    call_command("standings", *flags, stdout=out)
    return out.getvalue()


def entries(*flags):
    return json.loads(standings("--format", "json", *flags))
