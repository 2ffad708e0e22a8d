from tools.plugin import Tool


def enabled_tools() -> list[Tool]:
    return []
