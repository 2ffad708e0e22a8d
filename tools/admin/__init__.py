from tools.admin import calls, connections, risk_rules, standing_approvals, switches  # noqa: F401
