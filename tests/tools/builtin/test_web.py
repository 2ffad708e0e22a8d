import gzip

import pytest

from permissions.network.client import is_public, socket
from tools.builtin.weather import get_weather
from tools.builtin.web_page import parse_webpage
from tools.builtin.web_search import search_web
from tools.testing import Bench, Reply, json_server

PUBLIC = "127.0.0.2"


def html(body, encoding="utf-8", header="text/html"):
    page = f'<html><head><meta charset="{encoding}"><title>Notice</title></head><body>{body}</body></html>'
    return Reply(page.encode(encoding), headers={"Content-Type": header})


def fetch(answers, path="/", **more):
    with json_server(answers, PUBLIC) as site:
        return Bench().run(parse_webpage, url=site.address + path, **more)


@pytest.mark.parametrize(
    ("encoding", "header"), [("utf-8", "text/html"), ("gbk", "text/html; charset=GBK"), ("gbk", "text/html")]
)
def test_a_page_gives_its_main_text_without_its_menus(encoding, header):
    article = (
        "<article><h1>放假安排</h1>"
        + "<p>春节期间仓库暂停发货，节后按照订单顺序依次安排，请各位客户提前备货。</p>" * 12
    )
    body = f'<nav><a href="/a">Menu entry</a></nav>{article}</article><footer>Cookie terms</footer>'
    [passage] = fetch({"GET /": html(body, encoding, header)})["evidence"]
    assert "仓库暂停发货" in passage["text"]
    assert "Menu entry" not in passage["text"]
    assert "Cookie terms" not in passage["text"]


def test_a_long_page_comes_in_parts_that_hold_all_of_it():
    answers = {
        "GET /": html("".join(f"<p>Paragraph {number} says a little more than the last.</p>" for number in range(300)))
    }
    first = fetch(answers)
    parts = [fetch(answers, part=part) for part in range(1, first["data"]["parts"] + 1)]
    text = "".join(part["evidence"][0]["text"] for part in parts)
    assert [part["truncated"] for part in parts] == [True, True, False]
    assert all(f"Paragraph {number} says" in text for number in range(300))
    assert "last part of this page is 3" in fetch(answers, part=4)["error"]["message"]


def test_a_part_does_not_end_inside_a_personal_value():
    answers = {"GET /": Reply(b"a" * 5990 + b" someone@x.example", headers={"Content-Type": "text/plain"})}
    assert [fetch(answers, part=part)["evidence"][0]["text"] for part in (1, 2)] == [
        *("a" * 5990 + " ", "someone@x.example")
    ]


def test_what_is_not_a_page_is_kept_as_a_file():
    result = fetch({"GET /get/terms": Reply(b"%PDF-1.4", headers={"Content-Type": "application/pdf"})}, "/get/terms")
    assert result["files"][0]["name"] == "terms.pdf"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_a_private_address_is_refused_however_it_is_spelled_and_after_a_redirect(host):
    with json_server({"GET /": html("secret")}) as inner:
        url = inner.address.replace("127.0.0.1", host)
        direct = Bench().run(parse_webpage, url=url)
        redirected = fetch({"GET /": Reply(status=302, headers={"Location": url})})
    assert [direct["error"]["code"], redirected["error"]["code"], inner.requests] == ["private_address"] * 2 + [[]]


def test_only_addresses_of_the_open_internet_count_as_public(settings):
    closed = ["10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1", "169.254.1.1", "0.0.0.0", "224.0.0.1", "::1"]
    closed += ["fe80::1", "fc00::1", "fec0::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::a00:1"]
    assert [address for address in closed if is_public(address)] == []
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))
    settings.WEB_ALLOWED_NETWORKS = ["0.0.0.0/0"]
    assert (is_public("10.1.2.3"), is_public("169.254.1.1")) == (True, False)


def test_a_name_is_looked_up_once_so_it_cannot_turn_private_after_the_check(monkeypatch):
    look_up, answers = socket.getaddrinfo, iter([PUBLIC])

    def changing(host, *more, **options):
        return look_up(next(answers, "127.0.0.1") if host == "site.test" else host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", changing)
    with json_server({"GET /": Reply(b"Hello", headers={"Content-Type": "text/plain"})}, PUBLIC) as site:
        url = site.address.replace(PUBLIC, "site.test")
        assert Bench().run(parse_webpage, url=url)["evidence"][0]["text"] == "Hello"
        assert Bench().run(parse_webpage, url=url)["error"]["code"] == "private_address"
    assert [request.headers["Host"] for request in site.requests] == [url.removeprefix("http://")]


@pytest.mark.parametrize(
    ("reply", "code", "words"),
    [
        (Reply(status=404), "not_found", "no such page"),
        (Reply(status=403), "permission", "wants a sign-in"),
        (Reply(status=302, headers={"Location": "/"}), "upstream", "lead nowhere"),
        (
            Reply(gzip.compress(b" " * 21 * 2**20), headers={"Content-Encoding": "gzip"}),
            "upstream",
            "larger than 20 MB",
        ),
    ],
    ids=["missing", "closed", "loop", "huge"],
)
def test_a_page_that_cannot_be_had_says_why(reply, code, words):
    error = fetch({"GET /": reply})["error"]
    assert (error["code"], words in error["message"]) == (code, True)


def searxng(*urls, unresponsive=()):
    results = [{"url": url, "title": url, "content": "Fish &amp; chips", "engine": "x"} for url in urls]
    return {"GET /search": {"query": "q", "results": results, "unresponsive_engines": list(unresponsive)}}


def test_results_of_several_services_are_interleaved_without_repeats():
    one = searxng("https://a.example/x/", "https://b.example/", "javascript:alert(1)")
    other = searxng("http://www.A.example/x?utm_source=feed#top", "https://a.example/x?page=2")
    with json_server(one) as first, json_server(other) as second:
        result = Bench({"one": first.address, "two": second.address}).run(search_web, query="!g 天气", within="本月")
    urls = [passage["location"] for passage in result["evidence"]]
    assert urls == ["https://a.example/x/", "https://b.example/", "https://a.example/x?page=2"]
    assert result["evidence"][0]["text"] == "Fish & chips"
    assert first.requests[0].query == {"q": "g 天气", "format": "json", "time_range": "month"}


def test_a_service_that_fails_is_named_and_is_never_taken_for_an_empty_web():
    down = searxng(unresponsive=[["bing", "timeout"]])
    with json_server(searxng("https://a.example/")) as good, json_server(down) as bad, json_server(searxng()) as empty:
        partial = Bench({"Good": good.address, "Bad": bad.address}).run(search_web, query="q")
        assert partial["next_actions"] == ["Bad did not answer, so its results are missing."]
        assert Bench(bad.address).run(search_web, query="q")["error"]["code"] == "upstream"
        assert Bench(empty.address).run(search_web, query="q")["status"] == "empty"


def test_brave_gets_its_key_in_its_own_header():
    found = {"type": "search", "web": {"results": [{"url": "https://a.example/", "title": "A", "description": "Text"}]}}
    answers = {"GET /res/v1/web/search": lambda asked: found if asked.query["q"] == "a" else {"type": "search"}}
    with json_server(answers) as brave:
        bench = Bench(brave.address, secret="key", options={"service": "Brave"})
        assert bench.run(search_web, query="a", within="day")["evidence"][0]["text"] == "Text"
        assert bench.run(search_web, query="b")["status"] == "empty"
    sent = brave.requests[0]
    assert (sent.headers["X-Subscription-Token"], sent.headers["Authorization"], sent.query["freshness"]) == (
        "key",
        None,
        "pd",
    )


def test_the_weather_comes_in_words_for_the_place_that_is_named():
    places = [
        {"name": "苏州", "latitude": 31.3, "longitude": 120.6, "admin1": "江苏", "country": "中国"},
        {"name": "苏州", "latitude": 39.7, "longitude": 98.5, "admin1": "甘肃", "country": "中国"},
    ]
    figures = {"weather_code": [53, None], "temperature_2m_min": [1.5, None], "temperature_2m_max": [8, None]}
    figures |= {"precipitation_probability_max": [70, None], "wind_speed_10m_max": [12.2, None]}

    def forecast(asked):
        return {
            "daily": {"time": ["2027-01-04", "2027-01-05"]}
            | {name: figures[name] for name in asked.query["daily"].split(",")}
        }

    names = {
        "GET /v1/search": lambda asked: (
            {"results": places} if asked.query["language"] == "zh" else {"generationtime_ms": 1}
        )
    }
    with json_server(names) as geocoding, json_server({"GET /v1/forecast": forecast}) as meteo:
        bench = Bench(meteo.address, options={"geocoding_address": geocoding.address})
        result = bench.run(get_weather, place="苏州", days=2, country="cn")
        assert bench.run(get_weather, place="Nowhere")["error"]["code"] == "not_found"
    assert result["data"]["place"] == "苏州, 江苏, 中国"
    assert list(result["data"]["days"][0].values()) == ["2027-01-04", "drizzle", 1.5, 8, 70, 12.2]
    assert "甘肃" in result["next_actions"][0]
    assert (geocoding.requests[0].query["countryCode"], meteo.requests[0].query["latitude"]) == ("CN", "31.3")
