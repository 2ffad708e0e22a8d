"""The first release loaded the demo's tools in every home. A home that uses them keeps them."""

from typing import Any

from django.db import migrations

SYSTEMS = "approvals crm logs orders projects purchasing receivables refunds tickets"
LABELS = """
approvals.decide approvals.read approvals.request crm.read crm.write logs.read orders.read projects.read
projects.update purchasing.budget purchasing.order purchasing.read purchasing.receive receivables.read refunds.read
refunds.request sales.report tickets.create tickets.read tickets.update
"""
TOOLS = """
add_customer_note book_delivery cancel_purchase_order check_refund_policy create_ticket decide_approval draft_refund
get_collection_report get_collection_targets get_customer get_leave_balance get_project_progress get_sales_report
get_shipment hold_budget place_purchase_order request_leave request_purchase search_approvals search_customers
search_orders search_purchase_orders search_receivables search_refunds search_service_logs search_tickets
submit_expense_claim submit_progress_update submit_refund update_opportunity update_ticket
"""


def are_in_use(apps: Any) -> bool:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects

    tools = TOOLS.split()
    uses = [
        rows("tools.Connection").filter(system__in=SYSTEMS.split()),
        rows("permissions.Role").filter(labels__name__in=LABELS.split()),
        rows("agents.ChainStep").filter(tool__in=tools),
        rows("tools.Call").filter(tool__in=tools, version__gt=0),  # A call of a tool that was not offered has none.
    ]
    playbooks = rows("agents.PlaybookVersion").values_list("definition", flat=True).iterator()
    steps = (step for definition in playbooks for step in definition["steps"])
    return any(found.exists() for found in uses) or any(step.get("tool") in tools for step in steps)


def keep_or_remove(apps: Any, schema_editor: Any) -> None:
    if are_in_use(apps):
        apps.get_model("tools.Plugin").objects.get_or_create(module="demo.tools")
    else:  # No role holds these. Any that another tool declares too is stored again at the end of the upgrade.
        apps.get_model("permissions.Label").objects.filter(name__in=LABELS.split()).delete()


class Migration(migrations.Migration):
    dependencies = [("agents", "0001_squashed_0009_initial"), ("tools", "0012_plugins")]

    operations = [migrations.RunPython(keep_or_remove, migrations.RunPython.noop)]
