from demo.loading.connections import set_address


def connect(systems_url: str) -> None:
    for system in ("orders", "refunds", "crm", "tickets", "approvals", "receivables", "projects", "logs", "purchasing"):
        set_address(system, system, systems_url)
