import base64
import re
from email.message import EmailMessage

import pytest

from demo.systems.office.servers import Office
from tests.support.office import data, mail_app, mail_of, receive, refusal, running_office
from tools.builtin.mail.actions import draft_reply, list_unread_mail, read_mail, search_mail
from tools.builtin.mail.reading import PAGE_BYTES

office = pytest.fixture(running_office, scope="module")


@pytest.fixture
def me(office):
    return mail_of(office, "east")


def subjects(bench, **query):
    return [one["subject"] for one in data(bench.run(search_mail, **query))["mails"]]


def opened(bench, query, **more):
    [found] = data(bench.run(search_mail, query=query))["mails"]
    return bench.run(read_mail, mail_id=found["id"], **more)


def test_unread_mail_comes_newest_first_and_reading_leaves_it_unread(office):
    bench = mail_of(office, "south")
    before = data(bench.run(list_unread_mail))
    assert [one["sender_name"] for one in before["mails"]] == ["Freya Dunmore", "顾雨桐", "周静澜", "Morgan Ashby"]
    read = bench.run(read_mail, mail_id=before["mails"][0]["id"])
    assert "Can we return it" in read["data"]["text"]
    assert {"Freya Dunmore", "freya.dunmore@thamesbio.example"} <= bench.results[read["reference"]].personal
    assert data(bench.run(list_unread_mail)) == before


def test_search_finds_chinese_and_needs_every_word(me):
    assert subjects(me, query="上门安装 离心机", sender="顾雨桐") == ["咨询离心机交货期"]
    assert me.run(search_mail, query="上门安装 报销")["status"] == "empty"


def test_search_words_are_never_commands(me):
    assert subjects(me, query='" OR ALL {3} (\\') == []
    assert "one line" in refusal(me.run(search_mail, sender="a\r\nX DELETE INBOX"))


def test_days_are_those_of_the_persons_zone(me, office):
    for name, moment in (("early", "01-Mar-2021 15:59"), ("in", "01-Mar-2021 16:00"), ("late", "02-Mar-2021 16:00")):
        receive(office, "east", f"Subject: {name}\r\n\r\nHi", f'"{moment}:00 +0000"')
    assert subjects(me, first_day="2021-03-02", last_day="2021-03-02") == ["in"]


def test_a_folder_of_ones_own_is_searched_by_name(me, office):
    with mail_app(office, "east") as client:
        client.create("&W6JiNw-")
        client.append("&W6JiNw-", None, None, b"Subject: Filed\r\n\r\nKept")
    [found] = data(me.run(search_mail, own_folder="客户"))["mails"]
    assert data(me.run(read_mail, mail_id=found["id"]))["text"] == "Kept"
    assert "客户" in refusal(me.run(search_mail, folder="archive"))


def test_a_long_list_is_paged(office):
    with mail_app(office, "west") as client:
        for number in range(17):
            client.append("INBOX", None, None, f"Subject: {number}\r\n\r\nHi".encode())
    first, second = (mail_of(office, "west").run(list_unread_mail, page=page) for page in (1, 2))
    assert (len(first["data"]["mails"]), first["data"]["total"], first["truncated"]) == (20, 21, True)
    assert (len(second["data"]["mails"]), second["truncated"]) == (1, True)
    assert second["next_actions"] == ["There is no later page. Earlier pages hold the rest."]


def test_html_becomes_text_and_attachments_become_files(me):
    text = data(opened(me, "maintenance"))["text"]
    assert "Saturday from 08:00 to 12:00" in text and "<" not in text
    [file] = opened(me, "报销单")["files"]
    assert file["name"] == "费用类别.csv" and "住宿" in me.files[file["reference"]].content.decode()


def test_a_long_mail_comes_in_whole_pages(me, office):
    message = EmailMessage()
    message["Subject"] = "Lengthy"
    message.set_content(body := "".join(f"第{number}条。" for number in range(1500)))
    receive(office, "east", message.as_bytes())
    count = data(opened(me, "Lengthy"))["pages"]
    assert count > 1
    assert "".join(data(opened(me, "Lengthy", page=page + 1))["text"] for page in range(count)) == body
    assert "last page" in refusal(opened(me, "Lengthy", page=count + 1))


def test_no_cut_of_a_mail_parts_a_personal_value(me, office):
    message = EmailMessage()
    message["From"], message["Subject"] = "Quillon Marsh <q@x.example>", f"Parted {'so ' * 95}someone@x.example"
    message.set_content("a" * (PAGE_BYTES - 10) + " Quillon Marsh wrote this.")
    receive(office, "east", message.as_bytes())
    second = opened(me, "Parted", page=2)
    assert (second["data"]["text"], second["truncated"]) == ("Quillon Marsh wrote this.", True)
    reply = data(me.run(draft_reply, mail_id=second["data"]["id"], body="Thanks"))
    assert "some" not in f"{subjects(me, query='Parted')} {second['data']['subject']} {reply['subject']}"


def test_misnamed_and_broken_mail_is_still_read(office):
    name = base64.b64encode("朱镕".encode("gbk")).decode()
    head = f"From: =?gb2312?B?{name}?= <z@x.example>\r\nSubject: =?gb2312?B?{name}?=\r\n"
    kind = "Content-Type: text/plain; charset=gb2312\r\nContent-Transfer-Encoding: base64\r\n"
    receive(
        office, "north", f"{head}{kind}\r\n{base64.b64encode('朱镕先生，您好，合同已经寄出。'.encode('gbk')).decode()}"
    )
    receive(office, "north", "From: <<\r\nTo: ;;@\r\nSubject: 原样 =?nothing?Q?a?=\r\nDate: soon\r\n\r\nStill here")
    bench = mail_of(office, "north")
    broken, misnamed = (
        data(bench.run(read_mail, mail_id=one["id"])) for one in data(bench.run(search_mail))["mails"][:2]
    )
    assert (misnamed["sender_name"], misnamed["subject"], misnamed["text"][:4]) == ("朱镕", "朱镕", "朱镕先生")
    assert broken["text"] == "Still here"


def test_ids_outlast_a_restart_but_not_a_renumbering(tmp_path):
    with Office(tmp_path, "secret") as first:
        bench = mail_of(first, "east")
        before = data(bench.run(list_unread_mail))
    mail_id = before["mails"][0]["id"]
    with Office(tmp_path, "secret"):
        assert data(bench.run(list_unread_mail)) == before
        assert refusal(bench.run(read_mail, mail_id=f"{mail_id}99")).startswith("not_found")
        uids = tmp_path / "mail" / "east@larkspur.example" / "dovecot-uidlist"
        uids.write_text(re.sub(r" V\d+", " V7", uids.read_text(), count=1))
        assert "out of date" in refusal(bench.run(read_mail, mail_id=mail_id))
