from django.conf import settings
from django.contrib.auth.hashers import make_password

from agents.models import Route
from demo import company
from permissions.models import DataDomain, Department, Label, Pilot, Role, User
from tools.models import RiskRule


def load() -> None:
    roles, domains = {}, DataDomain.objects.in_bulk(field_name="name")
    for name, grants in company.ROLES.items():
        role = roles[name] = Role.objects.create(name=name)
        role.labels.set(Label.objects.filter(name__in=grants.labels))
        for domain, scope in grants.rows.items():
            role.domain_grants.create(domain=domains[domain], scope=scope)
        for domain, field in grants.fields:
            role.field_policies.create(domain=domains[domain], field=field)

    departments: dict[str | None, Department] = {}
    for name, parent, region, held in company.DEPARTMENTS:
        departments[name] = Department.objects.create(name=name, parent=departments.get(parent), region=region)
        departments[name].roles.set(roles[one] for one in held)

    password = make_password(settings.HOME.secret("first-password", 12))
    for username, name, department, held in company.PEOPLE:
        user = User(username=username, name=name, email=company.email_of(username), password=password)
        user.department, user.time_zone, user.is_demo = departments[department], company.TIME_ZONE, True
        user.is_staff = user.is_superuser = username == "admin"
        user.save()
        user.roles.set(roles[one] for one in held)

    Pilot.objects.bulk_create(
        Pilot(department=departments.get(name), stage=Pilot.Stage.LIVE) for name in company.PILOTS
    )
    Route.objects.bulk_create(Route(topic=topic, advice=advice) for topic, advice in company.ROUTES)
    RiskRule.objects.create(name="Mail and invitations to more than 30 people", test="recipients", limit=30)
    large = {"tool": "request_purchase", "test": "amount", "limit": 100_000, "approver": roles["Accountant"]}
    RiskRule.objects.create(name="Purchases above CNY 100,000", **large)
    for name, username in company.MANAGERS.items():
        manager = User.objects.get(username=username)
        manager.roles.add(roles["Approver"])
        Department.objects.filter(name=name).update(manager=manager)
