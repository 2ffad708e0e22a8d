"""Times every tool through the REST API, on a small input and, where its input can grow, on a large one.

python -m benchmarks.tools

It needs both extras, espeak-ng and Dovecot 2.3.
"""

import io
import subprocess
import tempfile
import time
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from mailbox import Maildir
from pathlib import Path
from typing import Any

from tests.support import databases
from tests.support.examples import EXAMPLES, MAIL, Company, company_in, monday_in
from tests.support.fake_model import FakeModel, call, say
from tests.support.servers import serving
from tests.support.stack import free_port
from tools.testing import Reply

ROWS, MAILS, EVENTS = 500_000, 20_000, 1000
CONVERSATIONS: dict[str, str] = {}
DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
listen = 127.0.0.1
protocols = imap
ssl = no
mail_location = maildir:{folder}/mail
passdb {{
  driver = static
  args = nopassword=y
}}
userdb {{
  driver = static
  args = uid=nobody gid=nogroup
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
"""
LAYER = """
tables:
  sales:
    domain: sales
    columns: {id: {}, region: {places: region}, buyer: {personal: true}, day: {}, amount: {}, note: {}}
"""


def start(company: Company, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Each tool keeps to one conversation, since an attachment opens only in the first that it is sent to."""
    task = company.api.start(tool, tool=tool, arguments=arguments, conversation=CONVERSATIONS.get(tool))
    CONVERSATIONS[tool] = task["conversation"]
    return dict(task)


def timed(company: Company, tool: str, arguments: dict[str, Any], size: str = "") -> dict[str, Any]:
    """From the request until the task's events end, with the card approved at once."""
    api, started = company.api, time.perf_counter()
    task = start(company, tool, arguments)
    while task["state"] != "done":
        with api.events(task) as events:
            list(events)
        task = api.task(task)
        for card in task["confirmations"]:
            if card["status"] == "pending":
                api.decide(card)
    [done] = task["calls"]
    assert done["status"] == "succeeded", done["result"]
    print(f"{tool:26}{size:30}{(time.perf_counter() - started) * 1000:9.0f}{done['duration_ms']:9}", flush=True)
    return dict(done["result"])


def large_table(company: Company, server: databases.Server) -> dict[str, str]:
    server.run(f"""
        CREATE TABLE sales AS SELECT n AS id, (ARRAY['east', 'south', 'north', 'west'])[n % 4 + 1] AS region,
            'Buyer ' || n % 9000 AS buyer, date '2020-01-01' + n % 2000 AS day,
            n % 977 * 1.25 AS amount, md5(n::text) AS note
        FROM generate_series(1, {ROWS}) n; ANALYZE""")
    company.shell(f"""
from tools.models import Connection
large = Connection(system="database", name="Large", base_url={server.address!r}, sign_in="password", username="reader")
large.token = {databases.PASSWORD!r}
large.save()""")
    (layer := company.stack.home / "layer.yaml").write_text(LAYER)
    company.stack.run("sql_layer", "load", "Large", layer).check_returncode()
    return {"database": "Large", "sql": "SELECT * FROM sales"}


@contextmanager
def large_mailbox(company: Company) -> Iterator[None]:
    """On Dovecot, as root: the demo's own IMAP server takes 20 seconds to open a folder of this size."""
    with tempfile.TemporaryDirectory() as folder:
        inbox, port = Maildir(f"{folder}/mail"), free_port()
        for number in range(MAILS):
            inbox.add(f"From: a{number}@outside.example\nSubject: Offer {number}\n\n{'Some words. ' * 100}")
        Path(folder, "config").write_text(DOVECOT.format(folder=folder, port=port))
        subprocess.run(["chown", "-R", "nobody", folder], check=True)
        with subprocess.Popen(["dovecot", "-F", "-c", f"{folder}/config"]) as server:
            try:
                company.shell(f"""
from tools.models import Connection
Connection.objects.filter(name="mail").update(base_url="imap://127.0.0.1:{port}")""")
                yield
            finally:
                server.terminate()


def fill_calendar(home: Path) -> None:
    now, address = datetime.now(UTC), "director@larkspur.example"
    for number in range(EVENTS):
        begins = now + timedelta(hours=9 * (number - EVENTS // 2))
        rule = "RRULE:FREQ=WEEKLY\n" if number % 50 == 0 else ""
        event = f"UID:{number}\nDTSTAMP:20200101T000000Z\nDTSTART:{begins:%Y%m%dT%H0000Z}\nDURATION:PT30M\n{rule}"
        text = f"BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:x\nBEGIN:VEVENT\n{event}SUMMARY:E\nEND:VEVENT\nEND:VCALENDAR\n"
        (home / f"demo-office/calendars/collection-root/{address}/calendar/{number}.ics").write_text(text)


def speech(minutes: int) -> bytes:
    sentence = "The delivery to the northern warehouse will arrive on Thursday morning, and we need two people there."
    spoken = subprocess.check_output(["espeak-ng", "-s", "140", "--stdout", sentence])[44:]
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(spoken * (minutes * 60 * 2 * 22_050 // len(spoken)))
    return content.getvalue()


def large_calls(company: Company, rows: str) -> Iterator[tuple[str, dict[str, Any], str]]:
    from benchmarks.large_files import pdf

    by_region = "SELECT region, sum(amount) FROM sales GROUP BY 1"
    yield "query_database", {"database": "Large", "sql": by_region}, f"sum of {ROWS:,} rows"
    for tool, arguments in {
        "read_result": {"result": rows, "sort_by": "amount"},
        "summarise_result": {"result": rows, "date_column": "day", "period": "month", "sum": ["amount"]},
        "run_python": {"results": [rows], "code": "sum(row['amount'] for row in rows if row['region'] == 'east')"},
        "make_spreadsheet": {"results": [rows], "title": "All"},
    }.items():
        yield tool, arguments, "50,000 rows"
    days = company.result("summarise_result", result=rows, date_column="day", period="week")["reference"]
    yield (
        "make_chart",
        {"result": days, "kind": "line", "title": "T", "label_column": "week", "value_columns": ["count"]},
        "287 points",
    )
    yield (
        "make_report",
        {"title": "T", "text": "A paragraph of text.\n\n" * 800, "tables": [days]},
        "800 paragraphs, 287 rows",
    )

    page = (
        "<html><body><article>"
        + "<p>A sentence with <a href='/a'>a link</a>, and some more words after it.</p>" * 14_000
    )
    company.answers["GET /long"] = Reply(page.encode(), headers={"Content-Type": "text/html"})
    yield "parse_webpage", {"url": f"{company.site.address}/long"}, "1 MB"
    company.answers["GET /accounts"] = [{"id": f"A-{number}", "region": "east"} for number in range(100_000)]
    yield "list_accounts", {}, "100,000 records"
    yield "imported_read", {}, "100,000 records"
    document = company.attach("long.pdf", pdf(300))
    yield "read_document", {"file": document}, "300 pages, outline"
    yield "read_document", {"file": document, "pages": "200-201"}, "300 pages, two of them"

    fill_calendar(company.stack.home)
    company.api.use("list_events")  # The server indexes what was put into its folder.
    draft = timed(company, "draft_mail", MAIL | {"attachments": [company.attach("a.bin", bytes(10 * 2**20))]}, "10 MB")
    CONVERSATIONS["send_mail"] = CONVERSATIONS["draft_mail"]
    yield "send_mail", {"draft": draft["reference"]}, "10 MB attached"
    quarter = {"first_day": monday_in(0), "last_day": monday_in(8)}
    yield "list_events", quarter, f"8 weeks of {EVENTS:,} events"
    yield "find_free_time", EXAMPLES["find_free_time"], f"{EVENTS:,} events"
    yield "update_event", company.arguments_for("update_event"), f"{EVENTS:,} events"
    yield "transcribe_audio", {"file": company.attach("talk.wav", speech(30)), "start_seconds": 600}, "5 of 30 minutes"


def main() -> None:
    model = FakeModel()
    with (
        tempfile.TemporaryDirectory() as home,
        serving(model.handler()) as model_address,
        company_in(home, OPENAI_BASE_URL=f"{model_address}/v1") as company,
        databases.postgresql() as server,
    ):
        print(f"{'Tool':26}{'Input':30}{'Task, ms':>9}{'Tool, ms':>9}")
        for tool in (one for one in company.api.get("tools/").json()["results"] if one["name"] in EXAMPLES):
            arguments = company.arguments_for(tool["name"])
            if tool["effect"] != "write":
                company.api.settled(start(company, tool["name"], arguments))
            timed(company, tool["name"], arguments)

        everything = large_table(company, server)
        rows = timed(company, "query_database", everything, f"all of {ROWS:,} rows")["reference"]
        script = model.script(call("query_database", **everything), say("Done."))
        company.api.ask(script.marker)
        print(f"The model got {len(script.requests[1]['messages'][-1]['content'].encode()):,} bytes of it")
        for tool, arguments, size in large_calls(company, rows):
            timed(company, tool, arguments, size)
        with large_mailbox(company):
            for tool, arguments in {"list_unread_mail": {}, "search_mail": {"query": "Offer 2999"}}.items():
                company.api.use(tool, **arguments)
                timed(company, tool, arguments, f"{MAILS:,} mails")


if __name__ == "__main__":
    main()
