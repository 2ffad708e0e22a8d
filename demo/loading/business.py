from demo.loading.connections import point


def connect(systems_url: str) -> None:
    for system in ("orders", "refunds", "crm", "tickets", "approvals", "receivables", "projects", "logs", "purchasing"):
        point(system, system, systems_url)
