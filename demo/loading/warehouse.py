def connect(systems_url: str) -> None:
    pass
