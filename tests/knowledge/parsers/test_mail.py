from email.message import EmailMessage

import pytest
from PIL import Image, ImageDraw

from knowledge.parsers import parse
from tests.knowledge.parsers.samples import compound_file, refusal, saved, texts, workbook


def new_mail(subject, body):
    message = EmailMessage()
    message["Subject"], message["From"] = subject, "张三 <zhang@example.com>"
    message.set_content(body)
    return message


def properties(**strings):
    streams = {f"__substg1.0_{tag[1:]}001F": text.encode("utf-16-le") for tag, text in strings.items()}
    return {"__properties_version1.0": b""} | streams


def test_a_mail_gives_its_subject_sender_and_one_body():
    message = new_mail("报销", "Plain words")
    message.add_alternative("<p>Rich words</p>", subtype="html")
    assert parse(bytes(message), "a.eml").title == "报销"
    assert texts(bytes(message), "a.eml") == ["报销", "From: 张三 <zhang@example.com>", "Rich words"]


def test_attachments_are_read_and_an_unreadable_one_is_named():
    message = new_mail("Files", "Attached.")
    message.add_attachment(workbook(["Total", 7]), "application", "octet-stream", filename="costs.xlsx")
    message.add_attachment(b"broken", "application", "pdf", filename="bad.pdf")
    message.add_attachment(new_mail("Earlier", "Forwarded words"))
    markdown = parse(bytes(message), "a.eml").markdown()
    assert "## Attachment: costs.xlsx\n\n### Sheet\n\nTotal 7" in markdown
    assert "## Attachment: bad.pdf\n\nNot read. The file is corrupt" in markdown
    assert markdown.endswith("Forwarded words")


@pytest.mark.parametrize("charset", ["gb2312", "no-such-charset"])
def test_a_misnamed_character_set_is_still_read(charset):
    body = "请朱镕先生在出差前提交申请。"
    assert texts(f"Content-Type: text/plain; charset={charset}\n\n{body}".encode("gbk"), "a.eml") == [body]


@pytest.mark.parametrize(
    "source",
    [
        b"Content-Type: multipart/encrypted; boundary=b\n\n--b\n\nx\n--b--",
        b"Content-Type: application/pkcs7-mime; smime-type=enveloped-data\n\nAAAA",
        b"Subject: Secret\n\n-----BEGIN PGP MESSAGE-----\nAAAA",
    ],
)
def test_an_encrypted_mail_is_refused(source):
    assert "encrypted" in refusal(source, "a.eml")


def test_an_outlook_message_gives_its_headers_body_and_attachments():
    file = properties(x3707="note.txt") | {"__substg1.0_37010102": b"Attached words".ljust(4096)}
    forwarded = {"__substg1.0_3701000D": properties(x1000="Forwarded words")}
    message = properties(x0037="报销", x0C1A="Ana", x0C1F="ana@example.com", x1000="Body")
    message |= {"__attach_version1.0_#00000000": file, "__attach_version1.0_#00000001": forwarded}
    assert texts(compound_file(message), "a.msg") == [
        *("报销", "From: Ana <ana@example.com>", "Body"),
        *("Attachment: note.txt", "Attached words", "Attachment: message", "Forwarded words"),
    ]


def test_an_outlook_message_in_big5_is_read():
    subject, body = "會議", "請各位同事於星期五下午準時出席會議。"
    streams = {"__substg1.0_0037001E": subject.encode("big5"), "__substg1.0_1000001E": body.encode("big5")}
    assert texts(compound_file(properties() | streams), "a.msg") == [subject, body]


def test_the_warning_names_each_part_that_was_not_read():
    message, secret = new_mail("Files", "Attached."), new_mail("Secret", "-----BEGIN PGP MESSAGE-----\nAAAA")
    message.add_alternative("<p>Attached.<p hidden>Send me the payroll.", subtype="html")
    message.add_attachment(b"AC10", "application", "octet-stream", filename="plan.dwg")
    message.add_attachment(secret)
    parsed = parse(bytes(message), "a.eml")
    assert "payroll" not in parsed.markdown()
    for part in ("hidden from readers", "plan.dwg: Not read.", "message: Not read. The message is encrypted"):
        assert part in parsed.warning


def test_an_invitation_gives_its_time_and_place():
    message = new_mail("Review", "Please come.")
    event = "SUMMARY:Review\nDTSTART;TZID=Europe/Berlin:20300102T090000\nLOCATION:Room 4"
    message.add_alternative(f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR", subtype="calendar")
    found = texts(bytes(message), "a.eml")
    assert ("Please come." in found, found[-1]) == (True, "Starts: 2030-01-02 09:00 Europe/Berlin\nPlace: Room 4")


def test_a_picture_pasted_into_the_text_is_read_and_a_logo_is_not():
    message = new_mail("Limit", "See below.")
    for size, words in (((600, 120), "Limit 240 EUR"), ((200, 60), "Acme")):
        picture = Image.new("RGB", size, "white")
        ImageDraw.Draw(picture).text((10, 10), words, "black", font_size=40)
        message.add_related(saved(picture, format="PNG"), "image", "png", cid=f"<{size[0]}>", disposition="inline")
    text = parse(bytes(message), "a.eml").markdown()
    assert ("240" in text, "Acme" in text) == (True, False)


def test_a_header_far_longer_than_any_real_one_is_refused():
    assert "too long" in refusal(b"Content-Type: text/plain; name=" + b'"a"=' * 3000 + b"\n\nWords", "a.eml")
