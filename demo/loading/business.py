from demo.loading.connections import point


def connect(systems_url: str) -> None:
    for system in ("orders", "tickets"):
        point(system, system, systems_url)
