from typing import Any

from django.db import migrations

SHIPPED = [
    {
        "name": "data",
        "good_for": "Looks up business records and figures, calculates, and makes charts and spreadsheets.",
        "instructions": "Work from whole results. Give each figure with its period and unit, and name any gap.",
        "tools": [
            "analysis",
            "data",
            "sales",
            "finance",
            "customers",
            "projects",
            "refunds",
            "purchasing",
            "service desk",
        ],
    },
    {
        "name": "writing",
        "good_for": "Writes reports, summaries and mail drafts from results and company knowledge. It sends nothing.",
        "instructions": "Write plainly and briefly for the reader named. Use only facts from results and documents.",
        "tools": ["knowledge", "people", "analysis", "mail"],
    },
    {
        "name": "process",
        "good_for": "Finds the rule that applies, and files requests, tickets, meetings, mails and notices.",
        "instructions": "Look up the company's rule first. Report what was done, and what waits for whom.",
        "tools": ["knowledge", "people", "approvals", "service desk", "calendar", "messages", "mail", "refunds"],
        "may_write": True,
    },
]


def ship(apps: Any, _: Any) -> None:
    for specialist in SHIPPED:
        apps.get_model("agents", "Specialist").objects.create(**specialist)


class Migration(migrations.Migration):
    dependencies = [("agents", "0005_automation")]
    operations = [migrations.RunPython(ship, migrations.RunPython.noop)]
