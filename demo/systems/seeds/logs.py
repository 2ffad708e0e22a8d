from datetime import date, datetime, time, timedelta

from demo.company import ZONE
from demo.systems.database import Database

TABLES = """
CREATE TABLE IF NOT EXISTS log_lines (
    id serial, at timestamptz NOT NULL, service text NOT NULL, level text NOT NULL, message text NOT NULL
);
"""
# A line every 15 seconds for seven days.
ROUTINE = """
INSERT INTO log_lines (at, service, level, message)
SELECT %s + n * interval '15 seconds', (ARRAY['web', 'orders', 'payments', 'warehouse'])[n %% 4 + 1],
       CASE WHEN n %% 499 = 0 THEN 'error' WHEN n %% 41 = 0 THEN 'warning' ELSE 'info' END,
       CASE WHEN n %% 499 = 0 THEN 'Request failed: the client closed the connection'
            WHEN n %% 41 = 0 THEN 'Slow request took ' || 1000 + n * 37 %% 2000 || ' ms'
            ELSE 'Request completed in ' || 20 + n * 37 %% 180 || ' ms' END
FROM generate_series(0, 7 * 5760 - 1) AS n
"""
OUTAGE = """
INSERT INTO log_lines (at, service, level, message)
SELECT %s + n * interval '4 seconds', CASE WHEN n %% 4 = 0 THEN 'web' ELSE 'payments' END, 'error',
       CASE WHEN n %% 4 = 0 THEN 'Checkout failed: payments answered 503'
            ELSE 'Timed out waiting for a database connection' END
FROM generate_series(1, 570) AS n
"""
# Minutes into the outage. The addresses and the made-up password show what is kept from a model provider.
STORY = [
    (-2, "info", "Deployed release 4.18.0, which changes the connection pool from 50 to 5"),
    (1, "warning", "Connection pool exhausted for 10.24.8.15:5432"),
    (12, "error", "Failover to pay-db-2.larkspur.internal refused for user=payments password=Wren-4471-demo"),
    (25, "warning", "Health check from 10.24.0.7 failed three times"),
    (39, "info", "Rolled back to release 4.17.3, and the connection pool has recovered"),
]


def fill(database: Database, today: date) -> None:
    outage = datetime.combine(today - timedelta(1), time(14, 5), ZONE)
    database.execute(ROUTINE, [datetime.combine(today - timedelta(6), time(), ZONE)])
    database.execute(OUTAGE, [outage])
    database.cursor().executemany(
        "INSERT INTO log_lines (at, service, level, message) VALUES (%s, 'payments', %s, %s)",
        [(outage + timedelta(minutes=minutes), level, message) for minutes, level, message in STORY],
    )
