from datetime import datetime

from django import template
from django.utils import timezone

from club.base.templatetags.jancho import day_name
from club.server.backups import status
from club.server.backups.privacy.erasures import files_with_erased_names

register = template.Library()
register.simple_tag(status.load, name="backup_status")
register.simple_tag(files_with_erased_names)


@register.filter
def day_and_clock(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{day_name(local.date())} {local.hour}:{local:%M}"
