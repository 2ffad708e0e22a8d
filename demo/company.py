"""Larkspur Instruments (云雀仪器): a fictional maker of laboratory equipment, and its fictional people."""

from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

COMPANY = "Larkspur Instruments"
REGIONS = ("east", "south", "north", "west")
DOMAIN = "larkspur.example"
TIME_ZONE = "Asia/Shanghai"
ZONE = ZoneInfo(TIME_ZONE)


def email_of(username: str) -> str:
    return f"{username}@{DOMAIN}"


@dataclass(frozen=True)
class DemoRole:
    labels: tuple[str, ...]
    rows: dict[str, str] = field(default_factory=dict)
    fields: tuple[tuple[str, str], ...] = ()


COSTS = (("sales", "cost"), ("sales", "margin"))
OFFICE_WORK = (
    *("knowledge.search", "documents.read", "media.read", "results.read", "analysis.run", "reports.make"),
    *("calendar.read", "calendar.write", "mail.read", "mail.send", "messages.post", "weather.read"),
    *("colleagues.find", "colleagues.notify", "preferences.remember"),
    *("playbooks.use", "schedules.use", "specialists.use", "chains.read", "mcp.use"),
)
OWN_REQUESTS = ("tickets.create", "tickets.read", "approvals.read", "approvals.request")
SALES_RECORDS = ("orders.read", "crm.read", "refunds.read")
SALES_FIGURES = ("sales.report", "receivables.read", "data.query")
PROJECTS = ("projects.read", "projects.update")
SELLING = (*SALES_RECORDS, *SALES_FIGURES, *PROJECTS, "crm.write", "refunds.request")
ROLES = {
    "Employee": DemoRole((*OFFICE_WORK, *OWN_REQUESTS), {"tickets": "own", "approvals": "own"}),
    "Approver": DemoRole(("approvals.decide",)),
    "Web researcher": DemoRole(("web.search", "web.read")),
    "Knowledge manager": DemoRole(("collections.create",)),
    "Reviewer": DemoRole(("tasks.review",)),
    "Sales representative": DemoRole(SELLING, {"sales": "region", "receivables": "region", "projects": "region"}),
    "Sales director": DemoRole(SELLING, {"sales": "all", "receivables": "all", "projects": "all"}, COSTS),
    "Accountant": DemoRole(
        (*SALES_RECORDS, *SALES_FIGURES, *PROJECTS, "purchasing.read", "purchasing.budget"),
        {"sales": "all", "receivables": "all", "projects": "department", "purchasing": "all"},
        COSTS,
    ),
    "Support agent": DemoRole(
        (*SALES_RECORDS, *PROJECTS, "refunds.request", "tickets.read", "tickets.update", "logs.read"),
        {"sales": "all", "tickets": "all", "logs": "all", "projects": "department"},
    ),
    "Buyer": DemoRole(("purchasing.read", "purchasing.order"), {"purchasing": "all"}),
    "Storekeeper": DemoRole(("purchasing.read", "purchasing.receive"), {"purchasing": "all"}),
    "IT engineer": DemoRole((*PROJECTS, "logs.read"), {"logs": "all", "projects": "department"}),
}

# Name, parent, region, and the roles that everyone in it holds.
DEPARTMENTS = [
    (COMPANY, None, "", ["Employee"]),
    ("Sales", COMPANY, "", []),
    *((f"Sales {region.title()}", "Sales", region, ["Sales representative"]) for region in REGIONS),
    ("Finance", COMPANY, "", ["Accountant"]),
    ("Support", COMPANY, "", ["Support agent"]),
    ("IT", COMPANY, "", ["IT engineer"]),
    ("Purchasing", COMPANY, "", ["Buyer"]),
    ("Warehouse", COMPANY, "", ["Storekeeper"]),
]

# Username, full name, department, and roles of their own.
PEOPLE = [
    ("admin", "Morgan Ashby", "IT", ["Knowledge manager", "Web researcher"]),
    ("director", "Helena Voss", "Sales", ["Sales director"]),
    ("east", "林晓棠", "Sales East", []),
    ("south", "Daniel Okoro", "Sales South", []),
    ("north", "赵北辰", "Sales North", []),
    ("west", "Imogen Hale", "Sales West", []),
    ("finance", "周静澜", "Finance", []),
    ("support", "Priya Raman", "Support", []),
    ("intern", "Theo Lindqvist", COMPANY, []),
    ("purchasing", "Ruth Adeyemi", "Purchasing", []),
    ("warehouse", "韩立山", "Warehouse", []),
]
DEPARTMENT_OF = {username: department for username, _, department, _ in PEOPLE}

MANAGERS = {"Sales": "director", "Finance": "finance", "Support": "support", "IT": "admin", COMPANY: "director"}
MANAGERS |= {"Purchasing": "purchasing", "Warehouse": "warehouse"}
MANAGERS |= {f"Sales {region.title()}": region for region in REGIONS}

PILOTS = (None, "Sales", "Finance", "Support")  # The first is the whole company's.

# Each folder of documents: its collection's name, and the department that it is shared with.
COLLECTIONS = {
    "policies": ("Company policies", None),
    "sales": ("Sales guidelines", "Sales"),
    "finance": ("Finance procedures", "Finance"),
    "support": ("Support procedures", "Support"),
}

# Shared with everyone, yet each ticket is found only by those who may see it in the ticket system.
CLOSED_TICKETS = {
    "kind": "records",
    "location": "tickets:tickets?status=closed",
    "options": {
        "domain": "tickets",
        "list_field": "tickets",
        "page_parameter": "page",
        "id_field": "id",
        "title_field": "title",
        "text_fields": "description, resolution",
        "date_field": "opened_on",
        "department_field": "department",
        "owner_field": "requester",
    },
}

GLOSSARY = ["年假 = annual leave = vacation = PTO", "工单 = ticket", "发货单 = shipping note", "交付单 = delivery note"]

# Topic and advice. The last is for everything else.
ROUTES = [
    ("pay, payslips, tax and personnel records (工资、个税、人事)", "Ask HR at extension 210."),
    ("flights, trains and hotels (订票、订酒店)", "Ask the travel desk at extension 220."),
    ("contracts and the company seal (合同、盖章)", "Ask Legal at extension 230."),
    ("", "Open a ticket, and a WorkMate administrator will look at it."),
]
