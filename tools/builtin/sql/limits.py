from pydantic import Field

from tools.plugin import Options

MAX_ROWS = 50_000
MAX_RESULT_BYTES = 20_000_000
MAX_ROW_BYTES = 100_000


class DatabaseOptions(Options):
    schema_name: str = Field("public", max_length=63, description="PostgreSQL only: the schema that has the tables.")
    time_limit_seconds: float = Field(20, ge=0.1, le=120, description="The database stops a query after this long.")
    verify_tls: bool = Field(False, description="Connect only over TLS, to a server with a trusted certificate.")
