import httpx2

from demo.loading.connections import demo_token, set_address
from demo.systems.office import has_office_servers
from permissions.models import User
from tools.models import Account, Connection
from tools.plugin import SignIn


def connect(systems_url: str) -> None:
    if not has_office_servers():
        for name in ("calendar", "mail"):  # An earlier start may have had them. With no address, nobody is offered one.
            if Connection.objects.filter(name=name).exists():
                set_address(name, name, "")
        return
    answer = httpx2.get(f"{systems_url}/office", headers={"Authorization": f"Bearer {demo_token()}"}, trust_env=False)
    office = answer.raise_for_status().json()
    addresses, passwords = office["addresses"], office["passwords"]
    for name, address, options in (
        ("calendar", addresses["http"], {"colleague_calendar": "{address}/calendar/"}),
        ("mail", addresses["imap"], {"smtp_address": addresses["smtp"]}),
    ):
        if connection := set_address(name, name, address, options=options, sign_in=SignIn.PASSWORD, per_person=True):
            unconnected = User.objects.filter(is_demo=True, email__in=passwords)
            for user in unconnected.exclude(pk__in=connection.accounts.filter(user__isnull=False).values("user")):
                account = Account(connection=connection, user=user, username=user.email)
                account.token = passwords[user.email]
                account.save()
