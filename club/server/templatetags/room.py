from django import template

from club.server.views.connection import addresses_of

register = template.Library()
register.simple_tag(addresses_of)
