from collections.abc import Hashable
from functools import partial

from django import template
from django.template.base import FilterExpression, Parser, Token

from club.league.steady import steady

register = template.Library()


@register.tag("steady")
def parse_steady(parser: Parser, token: Token) -> template.Node:
    """`{% steady a b %}…{% endsteady %}`: a `league.steady` part that varies only with a and b."""
    keys = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    inside = parser.parse(["endsteady"])
    parser.delete_first_token()
    return SteadyNode(inside, keys)


class SteadyNode(template.Node):
    def __init__(self, nodelist: template.NodeList, keys: list[FilterExpression]) -> None:
        self.nodelist, self.keys = nodelist, keys

    def render(self, context: template.Context) -> str:
        key: Hashable = (self, *(each.resolve(context) for each in self.keys))
        return steady(partial(self.nodelist.render, context), key=key)
