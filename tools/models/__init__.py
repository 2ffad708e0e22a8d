from tools.models.calls import Call, Confirmation
from tools.models.kept import FullResult, Notice, StoredFile
from tools.models.setup import Account, Connection, ToolSwitch

__all__ = ["Account", "Call", "Confirmation", "Connection", "FullResult", "Notice", "StoredFile", "ToolSwitch"]
