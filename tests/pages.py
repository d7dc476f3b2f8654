"""Filling in and sending the forms of a real page, as a browser would."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy, deepcopy
from html.parser import HTMLParser
from threading import Barrier
from urllib.parse import urljoin

from django.db import connection
from django.test import Client


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.buttons, self.form, self.values, self.text = [], {}, {}, None
        self.options = []  # of the last select, or of a datalist before any
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value")
        if tag == "form":
            self.form, self.values = attrs, {}
        elif tag == "button" and attrs.get("type") != "button":
            self.text = [""]
            self.buttons.append((self.text, self.form | attrs, self.values))
        elif tag == "textarea":
            self.text = self.values[name] = [""]
        elif tag == "select":
            self.options = self.values[name] = []
        elif tag == "option" and ("selected" in attrs or not self.options):
            self.options[:] = [value]
        elif tag == "input" and name and "disabled" not in attrs:
            is_box = attrs.get("type") in ("checkbox", "radio")
            if "checked" in attrs or not is_box:
                self.values.setdefault(name, []).append("on" * is_box if value is None else value)

    def handle_data(self, data):
        if self.text is not None:
            self.text[0] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("button", "textarea"):
            self.text = None


class OpenForm:
    """The form of `response` whose button begins with `label`."""

    def __init__(self, response, label):
        found = [
            each for each in _Forms(response.text).buttons if each[0][0].strip().startswith(label)
        ]
        assert found, f"No button “{label}” on {response.request['PATH_INFO']}"
        _text, attrs, values = found[0]
        page, action = (
            response.wsgi_request.get_full_path(),
            attrs.get("formaction") or attrs.get("action"),
        )
        self.client, self.address = response.client, urljoin(page, action or "").partition("#")[0]
        self.values = {name: value for name, value in values.items() if name}
        if "name" in attrs:
            self.values[attrs["name"]] = [attrs.get("value", "")]

    def send(self, follow=False, **typed):
        """A value of None unticks a box."""
        values = {name: each for name, each in (self.values | typed).items() if each is not None}
        for each in values.values():
            if hasattr(each, "seek"):
                each.seek(0)
        return self.client.post(self.address, values, follow=follow)


def open_form(client, address, label):
    return OpenForm(client.get(address, follow=True), label)


def at_once(form, times=3, **typed):
    """Sends it from several threads at one moment, and returns their answers."""
    start = Barrier(times)

    def send(_number):
        own = copy(form)
        own.client = Client()
        own.client.cookies = deepcopy(form.client.cookies)
        start.wait()
        try:
            return own.send(**typed)
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(send, range(times)))
