import re
import time

from permissions.sign_in import second_factor

PASSWORD = "the right one"


def with_password(client, username, password=PASSWORD, **more):
    return client.post("/sign-in/", {"username": username, "password": password}, **more)


def is_signed_in(client):
    return client.get("/api/v1/tools/").status_code == 200


def code_of(key, steps_ahead=0):
    return second_factor.totp(key).generate(time.time() + 30 * steps_ahead).decode()


def enrolled(user):
    """Gives the key and the recovery codes."""
    key = second_factor.new_key()
    return key, second_factor.enrol(key, code_of(key), acting_user=user)


def shown(page, element):
    return re.search(f'id="{element}">([^<]*)', page.text)[1]
