"""Decides what follows a failed request to a model: another try after a pause, or the fallback model."""

import random
from dataclasses import replace

from agents.llm.base import Cancellation, ModelError, PromptTooLong, RateLimited
from agents.llm.endpoints import Endpoint
from common.database import release_database

PAUSES_SECONDS = (0.3, 1)
RATE_LIMIT_PAUSES_SECONDS = (1, 2, 4, 8, 15)
MAX_WAIT_SECONDS = 90
MAX_WAIT_BEFORE_FALLBACK_SECONDS = 3


class Retries:
    endpoint: Endpoint  # The one to ask next.

    def __init__(self, endpoints: list[Endpoint]) -> None:
        self._start_with(endpoints)

    def _start_with(self, endpoints: list[Endpoint]) -> None:
        self.endpoint, *self._fallbacks = endpoints
        self._pauses, self._rate_limit_pauses = iter(PAUSES_SECONDS), iter(RATE_LIMIT_PAUSES_SECONDS)
        self._seconds_left: float = MAX_WAIT_BEFORE_FALLBACK_SECONDS if self._fallbacks else MAX_WAIT_SECONDS

    def wait_or_raise(self, error: ModelError, cancellation: Cancellation) -> None:
        """Returns when `endpoint` should be asked, or raises the error if nothing is left to try."""
        pause = self._pause_after(error)
        if pause is not None and pause <= self._seconds_left:
            self._seconds_left -= pause
            if isinstance(error, PromptTooLong):
                smaller = min(self.endpoint.prompt_tokens // 3, error.tokens // 2)
                self.endpoint = replace(self.endpoint, prompt_tokens=smaller)
            release_database()
            cancellation.sleep(pause)
        elif self._fallbacks:
            self._start_with(self._fallbacks)
        else:
            raise error

    def _pause_after(self, error: ModelError) -> float | None:
        is_rate_limit = isinstance(error, RateLimited)
        pause = next(self._rate_limit_pauses if is_rate_limit else self._pauses, None)
        if pause is None or not error.retryable:
            return None
        # Spread out, so that tasks which were refused together do not come back together.
        return max(pause, error.wait_seconds) * random.uniform(1, 1.25)
