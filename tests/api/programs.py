import json

from django.test import Client

from tests.cast import NAMES, POINTS

GAME = {"players": list(NAMES), "points": list(POINTS), "played_at": "2026-04-10T19:30"}


class Program:
    def __init__(self, secret):
        self.secret = secret
        self.client = Client(headers={"Authorization": f"Bearer {secret}"})

    def send(self, path, body=None, method="POST", **headers):
        data = body if isinstance(body, bytes) else json.dumps(body)
        return self.client.generic(method, f"/api/v1/{path}", data, headers=headers)

    def put(self, path, body):
        return self.send(path, body, "PUT")

    def ask(self, path, **params):
        return self.client.get(f"/api/v1/{path}", params)

    def get(self, path, **params):
        response = self.ask(path, **params)
        assert response.status_code == 200, response.text
        return response.json()

    def all(self, path, **params):
        page = self.get(path, **params)
        rest = self.all(path, **params | {"cursor": page["next"]}) if page["next"] else []
        return page["items"] + rest


def refusal(response):
    """The status and the code."""
    assert response["Content-Type"] == "application/json; charset=utf-8"
    [(key, error)] = response.json().items()
    assert (key, list(error)) == ("error", ["code", "message"])
    return response.status_code, error["code"]
