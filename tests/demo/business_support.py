"""The demo's people at a bench each, with their real rights, against the demo's real API."""

from datetime import timedelta

from demo.systems.database import today
from permissions.models import User
from permissions.rights import rights_of
from tools.catalogue.registry import coded_tools
from tools.models import Connection
from tools.testing import Bench


class Person:
    def __init__(self, username):
        connection = Connection.objects.get(name="orders")
        self.bench = Bench(connection.base_url, secret=connection.token)
        self.bench.user = User.objects.get(username=username)
        self.bench.rights = rights_of(self.bench.user)
        self.http = self.bench.context(coded_tools()["search_orders"]).http

    def may_use(self, name):
        return coded_tools()[name].label in self.bench.rights.labels

    def run(self, name, /, **arguments):
        assert self.may_use(name)
        return self.bench.run(coded_tools()[name], **arguments)

    def data(self, name, /, **arguments):
        """All of the result, even where a model would get a sample."""
        envelope = self.run(name, **arguments)
        assert envelope["status"] == "ok", envelope
        return self.bench.result(envelope["reference"]).data

    def error(self, name, /, **arguments):
        return self.run(name, **arguments)["error"]["message"]

    def card(self, name, /, **arguments):
        return self.bench.preview(coded_tools()[name], **arguments)

    def invoices(self):
        return self.data("search_receivables")["invoices"]

    def orders(self, **arguments):
        pages = (self.run("search_orders", page=page, **arguments) for page in (1, 2, 3))
        return [order for page in pages for order in page["data"]["orders"]]


class People(dict):
    def __missing__(self, username):
        return self.setdefault(username, Person(username))


def day(offset):
    return str(today() + timedelta(offset))
