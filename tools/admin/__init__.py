from tools.admin import calls, connections, risk_rules, switches  # noqa: F401
