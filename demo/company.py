"""Larkspur Instruments (云雀仪器): a fictional maker of laboratory equipment, and its fictional people."""

from dataclasses import dataclass, field

COMPANY = "Larkspur Instruments"
REGIONS = ("east", "south", "north", "west")


@dataclass(frozen=True)
class DemoRole:
    labels: tuple[str, ...]
    rows: dict[str, str] = field(default_factory=dict)
    fields: tuple[tuple[str, str], ...] = ()


COSTS = (("sales", "cost"), ("sales", "margin"))
ROLES = {
    "Employee": DemoRole(("knowledge.search", "tickets.create", "tickets.read"), {"tickets": "own"}),
    "Knowledge manager": DemoRole(("collections.create",)),
    "Sales representative": DemoRole(("orders.read",), {"sales": "region"}),
    "Sales director": DemoRole(("orders.read",), {"sales": "all"}, COSTS),
    "Accountant": DemoRole(("orders.read",), {"sales": "all"}, COSTS),
    "Support agent": DemoRole(("orders.read", "tickets.read"), {"sales": "all", "tickets": "all"}),
}

# Name, parent, region, and the roles that everyone in it holds.
DEPARTMENTS = [
    (COMPANY, None, "", ["Employee"]),
    ("Sales", COMPANY, "", []),
    *((f"Sales {region.title()}", "Sales", region, ["Sales representative"]) for region in REGIONS),
    ("Finance", COMPANY, "", ["Accountant"]),
    ("Support", COMPANY, "", ["Support agent"]),
    ("IT", COMPANY, "", []),
]

# Username, full name, department, and roles of their own.
PEOPLE = [
    ("admin", "Morgan Ashby", "IT", ["Knowledge manager"]),
    ("director", "Helena Voss", "Sales", ["Sales director"]),
    ("east", "林晓棠", "Sales East", []),
    ("south", "Daniel Okoro", "Sales South", []),
    ("finance", "周静澜", "Finance", []),
    ("support", "Priya Raman", "Support", []),
    ("intern", "Theo Lindqvist", COMPANY, []),
]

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
