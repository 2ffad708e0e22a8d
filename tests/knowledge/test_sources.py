import gzip
import hashlib
import shutil
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from django.utils import timezone

from knowledge import library, sharing
from knowledge.models import Source
from knowledge.sources import sync
from permissions.network.client import is_off_limits
from tests.support.pages import reload
from tests.support.servers import JsonHandler, serving
from tests.support.waiting import eventually
from tools.models import Connection


@pytest.fixture
def synced(make_collection):
    """Makes a source. Calling the result syncs and indexes it in this process, and gives each file's text."""

    def make(kind, location, token="", **options):
        mine = make_collection()
        source = Source(collection=mine.collection, kind=kind, location=str(location), options=options)
        if token:
            source.token = token
        source.save()

        def run():
            Source.objects.filter(pk=source.pk).update(due_at=timezone.now().replace(year=2000))
            sync.sync_next()
            mine.add()
            source.refresh_from_db()
            return {one.filename: " ".join(chunk.text for chunk in one.chunks.all()) for one in source.documents.all()}

        run.source, run.mine = source, mine
        return run

    return make


@pytest.fixture
def folder(tmp_path, settings):
    settings.SOURCE_FOLDERS = [tmp_path]
    (tmp_path / "share").mkdir()
    return tmp_path / "share"


def test_a_folder_is_kept_in_step(synced, folder):
    for name in ("same.md", "changed.md", "removed.md", "~$lock.docx", "program.exe"):
        (folder / name).write_text("Old.")
    run = synced("folder", folder)
    assert run() == {"same.md": "Old.", "changed.md": "Old.", "removed.md": "Old."}
    untouched = run.source.documents.get(filename="same.md").chunks.get().pk

    (folder / "changed.md").write_text("New.")
    (folder / "removed.md").unlink()
    (folder / "same.md").touch()
    assert run() == {"same.md": "Old.", "changed.md": "New."}
    assert run.source.documents.get(filename="same.md").chunks.get().pk == untouched
    assert run.source.status == "synced"
    assert run.source.report.split("\n") == [
        "2 found, 1 new or changed, 1 removed, 0 not fetched.",
        "1 skipped.",
        "program.exe: Files of this type are not read.",
    ]


def test_a_folder_that_is_missing_or_empty_fails_and_removes_nothing(synced, folder):
    (folder / "a.md").write_text("Kept.")
    run = synced("folder", folder)
    run()
    shutil.rmtree(folder)
    assert run() == {"a.md": "Kept."}
    assert (run.source.status, "No such file" in run.source.report) == ("failed", True)
    folder.mkdir()
    assert (run(), run.source.status, "on purpose" in run.source.report) == ({"a.md": "Kept."}, "failed", True)
    library.delete_documents(run.source.documents.all(), acting_user=None)
    assert (run(), run.source.status) == ({}, "synced")


def test_a_folder_outside_the_allowed_ones_is_refused(synced, folder, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "a.md").write_text("Private.")
    (folder / "link").symlink_to(outside)
    run = synced("folder", folder / "link")
    assert (run(), "WORKMATE_SOURCE_FOLDERS" in run.source.report) == ({}, True)


@pytest.fixture
def site():
    """`pages` maps a path to its body, to a status, or to ("redirect", where)."""

    class Site(JsonHandler):
        pages, sent, tag_header = {}, [], "ETag"

        def do_GET(self):
            page = self.pages.get(self.path, 404)
            body = page.encode() if isinstance(page, str) else page if isinstance(page, bytes) else b""
            tag = f'"{hashlib.sha256(body).hexdigest()}"'
            status = 302 if isinstance(page, tuple) else page if isinstance(page, int) else 200
            status = 304 if status == 200 and self.headers["If-None-Match"] == tag else status
            self.sent.append((self.path, status))
            self.send_response(status)
            self.send_header(*(("Location", page[1]) if status == 302 else (self.tag_header, tag)))
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(body if status == 200 else b"")

    with serving(Site) as Site.url:
        yield Site


def links(text, *targets):
    return f"<p>{text}</p>" + "".join(f'<a href="{target}"></a>' for target in targets)


def test_a_site_is_crawled_within_its_folder_and_unchanged_pages_are_not_sent_again(synced, site):
    class Elsewhere(JsonHandler):
        asked = []

        def do_GET(self):
            self.asked.append(self.path)

    with serving(Elsewhere) as elsewhere:
        site.pages |= {
            "/robots.txt": "User-agent: *\nDisallow: /docs/private",
            "/docs": ("redirect", "/docs/"),
            "/docs/": links(
                "Home.", "a#top", "private", "away", "../outside", f"{elsewhere}/docs/", "mailto:x", "dead"
            ),
            "/docs/a": links("First.", "b"),
            "/docs/b": links("Second.", "a"),
            "/docs/away": ("redirect", f"{elsewhere}/docs/"),
            "/docs/private": links("Private."),
            "/outside": links("Outside."),
        }
        run = synced("web", f"{site.url}/docs", token="for this site only")
        assert sorted(run().values()) == ["First.", "Home.", "Second."]
    assert (Elsewhere.asked, run.source.status) == ([], "synced")

    site.sent.clear()
    site.pages["/docs/b"] = links("Changed.")
    assert sorted(run().values()) == ["Changed.", "First.", "Home."]
    assert [path for path, status in site.sent if status == 200] == ["/robots.txt", "/docs/b"]

    site.pages["/docs/a"] = 500
    assert sorted(run().values()) == ["Changed.", "First.", "Home."]
    assert (run.source.status, "answered 500" in run.source.report) == ("failed", True)

    site.pages["/docs/b"] = 404
    assert sorted(run().values()) == ["First.", "Home."]
    site.pages["/docs/"] = ("redirect", "/login")
    assert sorted(run().values()) == ["First.", "Home."]


def test_a_sitemap_names_the_pages_and_their_dates(synced, site):
    def sitemap(outer, inner, *rows):
        entries = "".join(f"<{inner}><loc>{site.url}{row}</loc><lastmod>2026-03-04</lastmod></{inner}>" for row in rows)
        return f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{outer}>'

    site.pages |= {
        "/sitemap.xml": sitemap("sitemapindex", "sitemap", "/part.xml.gz"),
        "/part.xml.gz": gzip.compress(sitemap("urlset", "url", "/a").encode()),
        "/a": links("Listed.", "/b"),
        "/b": links("Not listed."),
    }
    run = synced("web", f"{site.url}/sitemap.xml")
    assert list(run().values()) == ["Listed."]
    assert str(run.source.documents.get().dated) == "2026-03-04"
    site.sent.clear()
    assert (list(run().values()), dict(site.sent).get("/a")) == (["Listed."], 304)
    site.pages |= {"/a": links("Edited the same day."), "/part.xml.gz": 404}
    assert (list(run().values()), run.source.status) == (["Listed."], "failed")
    site.pages["/sitemap.xml"] = sitemap("urlset", "url", "/a", "/b")
    assert sorted(run().values()) == ["Edited the same day.", "Not listed."]
    site.pages["/a"] = 403
    assert list(run().values()) == ["Not listed."]


@pytest.mark.parametrize("start", ["/docs/v1.2", "/docs/v1.2/index.php"])
def test_a_folder_may_have_a_dot_in_its_name(synced, site, start):
    site.pages |= {start: links("Home.", "/docs/v1.2/a", "/docs/other"), "/docs/v1.2/a": links("Inside.")}
    assert sorted(synced("web", site.url + start)().values()) == ["Home.", "Inside."]
    assert "/docs/other" not in dict(site.sent)


def test_a_change_is_noticed_where_the_server_gives_no_tag_or_date(synced, site):
    site.tag_header, run = "Unknown", synced("web", site.url)
    for text in ("Old.", "New."):
        site.pages["/"] = links(text)
        assert list(run().values()) == [text]


def test_link_local_addresses_are_off_limits_and_the_intranet_is_not():
    assert all(map(is_off_limits, ["169.254.0.7", "fe80::7", "::ffff:169.254.0.7"]))
    assert not is_off_limits("10.0.0.7")


def test_a_bucket_is_kept_in_step_page_by_page_with_only_the_given_key(synced, monkeypatch):
    objects, read, signed = {"hr/a.md": "One.", "hr/年假 b.txt": "Two.", "hr-private/c.md": "Three."}, [], set()

    class Storage(JsonHandler):
        def do_GET(self):
            signed.add(self.headers.get("Authorization", "").partition("Credential=")[2].partition("/")[0])
            url = urlsplit(self.path)
            if key := unquote(url.path).removeprefix("/files").lstrip("/"):
                read.append(key)
                body = objects[key]
            elif not objects:
                body = "<ListBucketResult/>"
            else:
                query = parse_qs(url.query)
                keys = [key for key in objects if key.startswith(query["prefix"][0])]
                at = int(query.get("continuation-token", [0])[0])
                body = (
                    f"<ListBucketResult><IsTruncated>{str(at + 1 < len(keys)).lower()}</IsTruncated>"
                    f"<NextContinuationToken>{at + 1}</NextContinuationToken><Contents><Key>{keys[at]}</Key>"
                    f"<ETag>{hash(objects[keys[at]])}</ETag><Size>4</Size>"
                    "<LastModified>2026-03-04T05:06:07.000Z</LastModified></Contents></ListBucketResult>"
                )
            self.send_response(200)
            self.send_header("Content-Length", str(len(body.encode())))
            self.end_headers()
            self.wfile.write(body.encode())

    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "ambient")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "ambient")
    with serving(Storage) as endpoint:
        run = synced("s3", "s3://files/hr", token="secret", endpoint=endpoint, access_key="given")
        assert run() == {"a.md": "One.", "年假 b.txt": "Two."}
        objects["hr/a.md"] = "New."
        read.clear()
        assert (run()["a.md"], read) == ("New.", ["hr/a.md"])
        synced("s3", "s3://files/hr", endpoint=endpoint)()
        objects.clear()
        assert (len(run()), run.source.status) == (2, "failed")
    assert signed == {"given", ""}


def test_a_record_is_found_only_within_its_data_domain_and_moves_with_it(synced, make_user):
    records = [{"id": 1, "title": "Pump <b>leak</b>", "note": "Fit a new *gasket*.", "region": "east"}]

    class System(JsonHandler):
        def do_GET(self):
            self.answer(records)

    east, south = (make_user(department=f"Sales {name}", rows=[("accounts", "region")]) for name in ("East", "South"))
    fields = {"id_field": "id", "title_field": "title", "text_fields": "note", "region_field": "region"}
    with serving(System) as address:
        Connection.objects.create(system="notes", base_url=address)
        run = synced("records", "notes:all", domain="accounts", page_parameter="page", **fields)
        sharing.share(run.mine.collection, None, acting_user=None)

        def finders():
            return [user for user in (east, south, run.mine.owner) if run.mine.found("pump gasket", user)]

        assert run() == {"1.html": "Fit a new *gasket*."}
        assert finders() == [east]
        records[0]["region"] = "south"
        run()
        assert finders() == [south]

        leaky = synced("records", "notes:all", domain="accounts", **fields | {"text_fields": "note, iban"})
        assert (leaky(), "cannot be indexed: iban" in leaky.source.report) == ({}, True)


def test_the_demo_s_closed_tickets_reach_their_requester_and_support_only(stack):
    def finds(username):
        hits = stack.api(username).search("access to the price list folder")
        listed = stack.api(username).get("documents/").text
        return "pricing group" in str(hits), "price list" in listed

    eventually(lambda: all(finds("support")))
    assert [finds(username) for username in ("south", "east", "admin")] == [(True, True), *[(False, False)] * 2]


def test_an_administrator_adds_a_source_sees_its_failure_and_retries(live, sign_in, unique):
    live.api("admin").collection(unique)
    folder, page = live.home / "sources" / unique, sign_in(live, "admin")
    page.goto("/admin/knowledge/source/add/")
    page.get_by_role("link", name="Folder A path").click()
    page.locator(".field-collection .select2").click()
    page.keyboard.type(unique)
    page.get_by_role("option", name=unique).click()
    page.get_by_label("Location").fill(str(folder))
    page.get_by_role("button", name="Save", exact=True).click()

    def row_says(text):
        return text in reload(page).get_by_role("row").filter(has_text=unique).inner_text()

    page.wait_for_url("**/source/")
    eventually(lambda: row_says("No such file"))
    folder.mkdir()
    (folder / "a.md").write_text("Words.")
    page.get_by_role("row").filter(has_text=unique).get_by_role("checkbox").check()
    page.locator("select[name=action]").select_option("sync_now")
    page.locator("button[name=index]").click()
    eventually(lambda: row_says("1 new or changed"))


def test_one_page_is_one_document_whatever_its_address_and_other_files_are_named(synced, site):
    targets = ("parking.html?utm_source=nav", "parking.html?print=1", "parking.html", "index.html", "a?id=1", "a?id=2")
    site.pages |= dict.fromkeys(("/", "/index.html"), links("Home.", *targets, "tour.mp4"))
    site.pages |= {"/parking.html": links("Park."), "/parking.html?print=1": "Park. Printed today."}
    site.pages |= {"/a?id=1": links("First."), "/a?id=2": links("Second.")}
    run = synced("web", f"{site.url}/")
    for _ in range(2):
        run()
        assert sorted(run.source.documents.values_list("chunks__text", flat=True)) == [
            *("First.", "Home.", "Park.", "Second.")
        ]
        assert f"1 skipped.\n{site.url}/tour.mp4: " in run.source.report
