from django.conf import settings

from demo.loading.connections import set_address
from permissions.models import Role
from permissions.network.credentials import encrypt

# Name, what it is for, and the roles that may post to it.
GROUPS = [
    ("All staff", "Everyone at the company (全员群)", []),
    ("Sales team", "Sales and finance (销售群)", ["Sales representative", "Sales director", "Accountant"]),
    ("Management", "The heads of departments (管理群)", ["Sales director", "Accountant"]),
    ("Support team", "The service desk (客服群)", ["Support agent"]),
]


def connect(systems_url: str) -> None:
    page = f"/groups/{settings.HOME.secret('demo-groups')}/"
    for name, description, roles in GROUPS:
        webhook = {"encrypted_path": encrypt(page + name.replace(" ", "-")), "options": {"service": "Feishu"}}
        group = set_address(name, "chat-group", systems_url, **webhook)
        if group and not group.description:
            group.description, group.is_restricted = description, bool(roles)
            group.save()
            group.roles.set(Role.objects.filter(name__in=roles))
