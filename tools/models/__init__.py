from tools.models.calls import Call, Confirmation
from tools.models.kept import FullResult, Notice, StoredFile
from tools.models.setup import Account, Connection, Plugin, RiskRule, ToolSwitch
from tools.models.standing_approvals import StandingApproval, StandingTool

__all__ = [
    "Account",
    "Call",
    "Confirmation",
    "Connection",
    "FullResult",
    "Notice",
    "Plugin",
    "RiskRule",
    "StandingApproval",
    "StandingTool",
    "StoredFile",
    "ToolSwitch",
]
