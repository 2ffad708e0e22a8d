from typing import Any, Self

from common.translation.messages import Message, MessageError

LATER = Message("Try again later, and tell an administrator if it goes on.")


class OutcomeUnknown(Exception):
    """A write broke off, and may have been done. Its message and `reason` are read as those of a `ToolError` are."""

    def __init__(self, message: str, *, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class ToolError(MessageError):
    """A failure that is known to have changed nothing. The model reads its message unfiltered.

    Only the person reads its `reason`, which is for a system's own words. It must hold nothing that they may not see.
    Any other keyword fills the placeholder of its name in the message.
    """

    def __init__(
        self, code: str, message: str, *, way_forward: str, retryable: bool = False, reason: str = "", **values: Any
    ) -> None:
        super().__init__(message, **values)
        self.code, self.way_forward, self.retryable, self.reason = code, way_forward, retryable, reason

    @classmethod
    def argument(
        cls, message: str, way_forward: str = Message("Correct the arguments and try again."), **values: Any
    ) -> Self:
        return cls("invalid_arguments", message, way_forward=way_forward, **values)

    @classmethod
    def permission(
        cls, message: str, way_forward: str = Message("Ask an administrator for access."), **values: Any
    ) -> Self:
        return cls("permission", message, way_forward=way_forward, **values)

    @classmethod
    def not_found(cls) -> Self:
        """Always the same words, since the gateway uses them for a forbidden record too."""
        return cls(
            "not_found",
            Message("There is no such record."),
            way_forward=Message("Check the id, or search for it first."),
        )

    @classmethod
    def timeout(cls) -> Self:
        return cls("timeout", Message("The system did not answer in time."), way_forward=LATER, retryable=True)

    @classmethod
    def upstream(cls, message: str, *, retryable: bool = False, **values: Any) -> Self:
        return cls("upstream", message, way_forward=LATER, retryable=retryable, **values)

    @classmethod
    def changed_format(cls) -> Self:
        way = Message("Tell an administrator that the system's format has changed.")
        return cls("changed_format", Message("The system answered in an unexpected format."), way_forward=way)
