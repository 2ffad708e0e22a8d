from pathlib import Path

from agents.automation.playbooks import library, yaml_files
from agents.models import Chain, Specialist
from permissions.models import Label, Role, User
from tools.catalogue.labels import declare_labels
from tools.models import StandingTool

FIELDS = """\
- {name: item, description: "What, to which specification, and how many."}
- {name: supplier, description: The proposed supplier.}
- {name: amount, type: number, description: "The total in CNY, with tax."}
- {name: needed_by, type: date, description: The day it must arrive.}
"""
ORDER = 'item: "{{ item }}"\nsupplier: "{{ supplier }}"\namount: "{{ amount }}"\nrequest: "{{ request }}"'
# Stage, name, role, tool and arguments.
STEPS = [
    (2, "Purchasing", "Buyer", "place_purchase_order", ORDER),
    (3, "Finance", "Accountant", "hold_budget", 'order_id: "{{ stage_2 }}"'),
    (3, "Warehouse", "Storekeeper", "book_delivery", 'order_id: "{{ stage_2 }}"\ndelivery_on: "{{ needed_by }}"'),
]
# The groups of the demo's tools that each of WorkMate's specialists gets beside its own.
SPECIALISTS = {
    "data": ["sales", "finance", "customers", "projects", "refunds", "purchasing", "service desk"],
    "process": ["service desk", "refunds"],
}


def load() -> None:
    for specialist in Specialist.objects.filter(name__in=SPECIALISTS):
        specialist.tools += SPECIALISTS[specialist.name]
        specialist.save()
    StandingTool.objects.bulk_create(
        StandingTool(tool=tool, may_vary="text") for tool in ("post_to_group", "notify_colleague")
    )
    use_when = "someone needs stock or parts ordered from a supplier and delivered to the warehouse."
    chain = Chain.objects.create(
        name="stock_order",
        title="Order stock",
        use_when=use_when,
        aliases="order parts, 订货, 向供应商订购, 采购到货",
        fields=FIELDS,
        version=1,
    )
    chain.steps.create(stage=1, name="Manager", above=10_000)
    for stage, name, role, tool, arguments in STEPS:
        chain.steps.create(stage=stage, name=name, role=Role.objects.get(name=role), tool=tool, arguments=arguments)
    declare_labels()
    Role.objects.get(name="Employee").labels.add(Label.objects.get(name="chains.stock_order"))

    director = User.objects.get(username="director")
    for path in sorted(Path(__file__).parents[1].glob("playbooks/*.yaml")):
        playbook = library.save(yaml_files.load(path.read_text(encoding="utf-8")), acting_user=director)
        library.share(playbook.pk, "Sales", acting_user=director)
