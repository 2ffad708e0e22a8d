"""Who approves for whom. Each approver is a username."""

from demo.company import COMPANY, DEPARTMENTS, MANAGERS

GENERAL_MANAGER, FINANCE_MANAGER, SUPPORT_MANAGER = (MANAGERS[name] for name in (COMPANY, "Finance", "Support"))
PARENTS = {name: parent for name, parent, _, _ in DEPARTMENTS if parent}


def _managers_above(department: str) -> list[str]:
    return [department, *_managers_above(PARENTS[department])] if department in PARENTS else []


def line_manager(requester: str, department: str) -> str:
    managers = (MANAGERS[name] for name in _managers_above(department))
    return next((one for one in managers if one != requester), GENERAL_MANAGER)


def department_head(department: str) -> str:
    return MANAGERS[[COMPANY, *_managers_above(department)][-1]]


def approvers_for(requester: str, *required: str) -> list[str]:
    """Nobody approves their own request: the general manager stands in, and the finance manager for them."""
    stand_in = FINANCE_MANAGER if requester == GENERAL_MANAGER else GENERAL_MANAGER
    return list(dict.fromkeys(stand_in if one == requester else one for one in required))
