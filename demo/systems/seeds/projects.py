from datetime import date, timedelta

from demo.company import DEPARTMENT_OF, REGIONS
from demo.systems.database import Database, insert
from demo.systems.weeks import monday_of

TABLES = """
CREATE TABLE IF NOT EXISTS projects (
    id text PRIMARY KEY, name text NOT NULL, region text, owner text NOT NULL, department text NOT NULL
);
CREATE TABLE IF NOT EXISTS progress (
    number serial PRIMARY KEY, project_id text NOT NULL REFERENCES projects, week date NOT NULL,
    status text NOT NULL, percent int NOT NULL, summary text NOT NULL, author text NOT NULL
);
"""
# Owner, name, and the latest status, percentage and summary.
PROJECTS = [
    ("east", "澄川生物科技实验室改造", "on_track", 70, "两台离心机已安装，下周进行校准。"),
    ("south", "Coralgate Foods quality laboratory", "at_risk", 45, "The customer's wiring is a week late."),
    ("north", "松岭制药年度校准", "finished", 100, "全部仪器已校准，证书已交付。"),
    ("west", "Sandpiper Energy field kits", "delayed", 30, "The cases are held at the supplier."),
    ("admin", "Payments database upgrade", "at_risk", 55, "The load test ran out of connections."),
    ("support", "Customer help centre", "on_track", 80, "Forty of the fifty articles are written."),
    ("finance", "电子发票上线", "on_track", 60, "接口联调完成，开始试开票。"),
]


def fill(database: Database, today: date) -> None:
    for number, (owner, name, status, percent, summary) in enumerate(PROJECTS, 101):
        place = {"region": owner if owner in REGIONS else None, "owner": owner, "department": DEPARTMENT_OF[owner]}
        project = insert(database, "projects", {"id": f"PJ-{number}", "name": name} | place)
        reports = [
            ("on_track", percent // 3, "The plan is agreed and work has begun."),
            ("on_track", percent * 2 // 3, "This week's milestone was met."),
            (status, percent, summary),
        ]
        for weeks_ago, report in zip((3, 2, 1), reports, strict=True):
            written = {
                "project_id": project["id"],
                "week": monday_of(today) - timedelta(7 * weeks_ago),
                "author": owner,
            }
            insert(database, "progress", written | dict(zip(("status", "percent", "summary"), report, strict=True)))
