"""Steps that tests of cards and mail share."""

from tests.support.fake_model import call, last_result

WEST = "west@larkspur.example"


def edit(api, card, **arguments):
    return api.post(f"confirmations/{card['id']}/edit/", json={"digest": card["digest"], "arguments": arguments})


def retry(api, task):
    return api.settled(api.post(f"tasks/{task['id']}/retry/").raise_for_status().json())


def drafted(api, subject, **more):
    task = api.use("draft_mail", **{"to": [WEST], "subject": subject, "body": "First words."} | more)
    return task["calls"][0]["result"]["reference"]


def mailing(subject, **more):
    """The two turns in which a model drafts a mail and proposes to send it."""
    draft = call("draft_mail", **{"to": [WEST], "subject": subject, "body": "First words."} | more)
    return draft, lambda request: call("send_mail", draft=last_result(request)["reference"])


def mails_to_west(stack, subject):
    west = stack.api("west")
    found = west.use("search_mail", query=subject)["calls"][0]["result"]["data"]["mails"]
    return [west.use("read_mail", mail_id=one["id"])["calls"][0]["result"]["data"]["text"] for one in found]
