"""Django's PostgreSQL back end, with a check of pooled connections that takes no round trip."""

import select
from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            taken = super().get_new_connection(conn_params)
            # An idle connection has something to read only once its server has gone.
            (idle := select.poll()).register(taken, select.POLLIN)
            if not (self.pool and idle.poll(0)):
                return taken
            taken.close()
            self.pool.putconn(taken)
