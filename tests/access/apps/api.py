from club.api.tokens import make_token
from club.members.models import Account

ROLES = {"api:revoke": "owner", "api:tokens": "owner"}

# The least token that each operation under /api/v1/ needs: see test_tokens.py.
OPERATIONS = {
    "GET docs": "none",
    "GET openapi.json": "none",
    "GET club": "read",
    "GET changes": "read",
    "GET changes/<change>/games": "read",
    "POST settle": "read",
    "GET games": "read",
    "POST games": "write",
    "GET games/<game>": "read",
    "PUT games/<game>": "write",
    "POST games/<game>/void": "write",
    "POST games/<game>/reinstate": "write",
    "GET members": "read",
    "GET members/<member>": "read",
    "GET rules": "read",
    "GET rules/<rule_set>": "read",
    "GET standings": "read",
    "GET tournaments": "read",
    "GET tournaments/<tournament>": "read",
    "GET tournaments/<tournament>/standings": "read",
    "GET tournaments/<tournament>/teams": "read",
    "GET seasons": "read",
    "GET seasons/<season>": "read",
    "GET seasons/<season>/standings": "read",
    "GET seasons/<season>/teams": "read",
}


def furnish(text, cast):
    token, _secret = make_token(f"{text}TOKEN", "write", Account.objects.get(username="owner"))
    return {"api pk": token.pk}
