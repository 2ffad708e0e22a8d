"""Every write is one transaction, done once for each Idempotency-Key."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Header, HTTPException, Request
from psycopg.types.json import Json
from pydantic import Field
from pydantic_core import to_jsonable_python

from demo.systems.database import Database, Row, insert, lock, pool

Money = Annotated[Decimal, Field(gt=0, max_digits=12, decimal_places=2)]


def refusal(rule: str, status: int = 409) -> HTTPException:
    return HTTPException(status, rule, headers={"Broken-Rule": rule})


@dataclass(frozen=True)
class _Write:
    key: str | None
    request_digest: str

    def once(self, change: Callable[[Database], Row]) -> Row:
        """A repeated key gets the first answer again."""
        with pool.connection() as database:
            if self.key is None:
                return change(database)
            lock(database, f"key {self.key}")
            kept = database.execute("SELECT * FROM answers WHERE key = %s", [self.key]).fetchone()
            if kept is None:
                answer = Json(to_jsonable_python(change(database)))
                kept = insert(database, "answers", {"key": self.key, "request": self.request_digest, "answer": answer})
            if kept["request"] != self.request_digest:
                raise refusal("key_reused", 422)
            return dict(kept["answer"])


async def _write(request: Request, idempotency_key: Annotated[str | None, Header(max_length=200)] = None) -> _Write:
    return _Write(idempotency_key, sha256(request.url.path.encode() + await request.body()).hexdigest())


Write = Annotated[_Write, Depends(_write)]
