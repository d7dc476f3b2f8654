from django import template

from club.auditlog.wording import log_lines

register = template.Library()
register.filter(log_lines)
