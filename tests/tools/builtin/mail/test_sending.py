from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.support.office import address, data, mail_of, mails_in, receive, refusal, relay, running_office
from tools.builtin.mail.actions import draft_mail, draft_reply, search_mail, send_mail
from tools.builtin.mail.smtp import AnswerLost
from tools.gateway import envelopes
from tools.plugin import ToolError
from tools.plugin.outputs import Origin

office = pytest.fixture(running_office, scope="module")

SOUTH, WEST, NORTH = map(address, ("south", "west", "north"))


@pytest.fixture
def me(office):
    return mail_of(office, "east")


def draft(bench, subject, **more):
    envelope = bench.run(draft_mail, **{"to": [SOUTH], "subject": subject, "body": "Hello"} | more)
    data(envelope)
    return envelope["reference"]


def after_content(instead):
    return lambda sent, answered: instead if sent.endswith(b"\r\n.\r\n") else answered


def test_the_card_shows_the_whole_mail_and_that_is_what_arrives(me, office):
    body, file = "你好：\n.\n" + "报价如下。" * 1000, me.attach("报价 单.xlsx", b"\0\xff\n")
    reference = draft(me, "报价", body=body, cc=["freya@x.example"], bcc=[WEST], attachments=[file])
    card = me.preview(send_mail, draft=reference)
    assert card["after"] == {
        "sender": address("east"),
        **{"to": [SOUTH], "cc": ["freya@x.example"], "bcc": [WEST]},
        **{"subject": "报价", "body": body, "attachments": ["报价 单.xlsx (3 bytes)"]},
    }
    assert card["affects"][1] == "Outside larkspur.example: freya@x.example."
    assert not mails_in(office, "south", subject="报价")
    assert data(me.run(send_mail, draft=reference))["accepted"] == [SOUTH, "freya@x.example", WEST]
    [mail], [blind], [kept] = (
        mails_in(office, *one, subject="报价") for one in (["south"], ["west"], ["east", "Sent"])
    )
    assert mail.get_body().get_content().replace("\r\n", "\n").strip() == body
    assert [(one.get_filename(), one.get_content()) for one in mail.iter_attachments()] == [
        ("报价 单.xlsx", b"\0\xff\n")
    ]
    assert (mail["Bcc"], blind["Bcc"], kept["Bcc"]) == (None, None, WEST)
    assert not mails_in(office, "east", "Drafts", subject="报价")


def test_a_reply_follows_reply_to_and_the_thread_and_marks_the_original(me, office):
    long_id = f"<{'x' * 120}@x.example>"
    headers = f"From: a@x.example\nReply-To: {SOUTH}\nTo: {address('EAST')}, {WEST}\nCc: {NORTH}\nSubject: Threaded\n"
    receive(office, "east", f"{headers}Message-ID: {long_id}\nReferences: <1@x.example>\n\nWell?")
    [original] = data(me.run(search_mail, query="Threaded"))["mails"]
    alone = me.run(draft_reply, mail_id=original["id"], body="Yes")
    assert (alone["data"]["to"], alone["data"]["cc"]) == ([SOUTH], [])
    assert "asked for replies to go to" in alone["next_actions"][1]
    data(me.run(send_mail, draft=me.run(draft_reply, mail_id=original["id"], body="Yes", reply_all=True)["reference"]))
    [reply] = mails_in(office, "north", subject="Re: Threaded")
    assert (reply["To"], reply["Cc"]) == (SOUTH, f"{WEST}, {NORTH}")
    assert dict(reply.raw_items())["In-Reply-To"].strip() == long_id
    assert reply["References"].split() == ["<1@x.example>", long_id]
    assert data(me.run(search_mail, query="Threaded"))["mails"][0]["status"] == "unread, answered"
    [own] = data(me.run(search_mail, query="Threaded", folder="已发送"))["mails"]
    again = data(me.run(draft_reply, mail_id=own["id"], body="Also"))
    assert (again["to"], again["subject"]) == ([SOUTH], "Re: Threaded")


def test_a_sent_draft_is_refused_and_can_be_reconciled(me, office):
    arguments = send_mail.input(draft=draft(me, "Just once"))
    assert send_mail.reconcile(arguments, me.context(send_mail)) is None
    data(me.run(send_mail, draft=arguments.draft))
    assert "already sent" in refusal(me.run(send_mail, draft=arguments.draft))
    found = send_mail.reconcile(arguments, me.context(send_mail))
    assert (found.data.accepted, found.not_done) == ([SOUTH], ())
    assert len(mails_in(office, "south", subject="Just once")) == 1


def test_two_approvals_at_the_same_moment_send_one_mail(me, office):
    arguments = send_mail.input(draft=draft(me, "Raced"))
    with ThreadPoolExecutor() as pool:
        attempts = [pool.submit(send_mail.function, arguments, me.context(send_mail, key)) for key in ("one", "two")]
    assert {type(one.exception()) for one in attempts} == {type(None), ToolError}
    assert len(mails_in(office, "south", subject="Raced")) == 1


def test_a_lost_answer_never_leads_to_a_second_mail(me, office):
    reference = draft(me, "Lost answer")
    with relay(office.addresses["smtp"], answer=after_content(None)) as cut, pytest.raises(AnswerLost) as lost:
        me.options = {"smtp_address": cut}
        me.run(send_mail, draft=reference)
    assert not envelopes.changed_nothing(lost.value)
    me.options = {"smtp_address": office.addresses["smtp"]}
    assert "may have got through" in refusal(me.run(send_mail, draft=reference))
    assert len(mails_in(office, "south", subject="Lost answer")) == 1
    assert mails_in(office, "east", "Drafts", subject="Possibly sent: Lost answer")[0]["To"] is None


def test_a_mail_that_was_plainly_refused_can_be_sent_later(me, office):
    reference = draft(me, "Later", to=["freya@x.example"])
    with relay(office.addresses["smtp"], answer=after_content(b"451 canary\r\n")) as busy:
        me.options = {"smtp_address": busy}
        assert refusal(me.run(send_mail, draft=reference)).endswith("just now. Nothing was sent.")
    me.options = {"smtp_address": office.addresses["smtp"]}
    data(me.run(send_mail, draft=reference))


def test_a_mail_that_is_found_after_a_crash_still_names_whom_it_missed(me):
    reference = draft(me, "Found", to=[SOUTH, address("nobody"), "a@example.com"])
    sent = me.run(send_mail, draft=reference)
    found = send_mail.reconcile(send_mail.input(draft=reference), me.context(send_mail))
    assert (sent["status"], len(sent["not_done"]), list(found.not_done)) == ("partly-done", 2, sent["not_done"])


def test_an_edit_of_a_sent_draft_is_refused_by_the_mailbox_alone(me):
    original, edited = draft(me, "Restored"), draft(me, "Restored", body="Edited")
    me.results[edited] = replace(me.results[edited], origin=Origin(first_draft=original))
    data(me.run(send_mail, draft=edited))
    assert "already sent" in refusal(me.run(send_mail, draft=original))


def test_a_mail_that_went_but_could_not_be_filed_counts_as_sent(office):
    with relay(office.addresses["imap"], request=lambda sent: sent.replace(b'APPEND "Sent"', b'APPEND "No"')) as imap:
        bench = mail_of(office, "east", imap=imap)
        reference = draft(bench, "Unfiled")
        assert "No copy could be saved" in bench.run(send_mail, draft=reference)["not_done"][0]
        assert refusal(bench.run(send_mail, draft=reference)).startswith("conflict")


def test_refused_recipients_are_named(me, office):
    sent = data(me.run(send_mail, draft=draft(me, "Partly", to=[SOUTH, address("nobody"), "a@example.com"])))
    assert (sent["accepted"], sent["refused"]) == ([SOUTH], [address("nobody"), "a@example.com"])
    assert "some recipients only" in sent["outcome"]
    assert "Nothing was sent" in refusal(me.run(send_mail, draft=draft(me, "Nowhere", to=[address("nobody")])))
    assert not mails_in(office, "east", "Sent", subject="Nowhere")


def test_no_text_can_add_a_header(me, office):
    for wrong in ({"subject": f"Hi\r\nBcc: {WEST}"}, {"subject": "a\u2028b"}, {"to": [f"{SOUTH}\nBcc: {WEST}"]}):
        assert refusal(me.run(draft_mail, **{"to": [SOUTH], "subject": "Hi", "body": "x"} | wrong)).startswith(
            "invalid"
        )
    encoded = "=?utf-8?q?Smuggled=0AX-Spy:_1?="
    data(me.run(send_mail, draft=draft(me, encoded, attachments=[me.attach(f"{encoded}\nX-Spy: 2", b"x")])))
    [mail] = mails_in(office, "south", subject="Smuggled")
    assert mail["Subject"] == encoded and not any("X-Spy" in part for part in mail.walk())


def test_only_a_draft_of_a_sensible_size_is_sent(me):
    assert "came from search_mail" in refusal(me.run(send_mail, draft=me.run(search_mail)["reference"]))
    large = me.attach("large.bin", bytes(19 * 2**20))
    assert "18 MB" in refusal(me.run(draft_mail, to=[SOUTH], subject="Large", body="x", attachments=[large]))
