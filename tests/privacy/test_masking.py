import time
from itertools import count
from timeit import timeit

import phonenumbers
import pytest
from django.utils.crypto import salted_hmac
from hypothesis import given, settings
from hypothesis import strategies as st

from permissions.directory.names import start_of
from privacy.finding.names import Names
from privacy.finding.titles import TitledNames
from privacy.masking import Masker
from privacy.placeholders import PLACEHOLDER, unrestored_in
from privacy.redaction import redact

PEOPLE = ["Daniel Okoro", "林晓棠", "周静澜", "欧阳明月", "José Núñez", "Mark Price", "Al Low", "Mary Jane Watt", "Ann"]
PEOPLE += ["曾伟", "吕乐", "何冉", "司马迁", "王西安 (Sean)", "胡曼", "Chen Jianguo"]
FINDERS = [Names(PEOPLE, ["dokoro"], with_pinyin=True), TitledNames(PEOPLE)]
IDENTIFIERS = [
    *(
        "a.b+c@mail.example.com",
        "o'neil@x.example",
        "jörg@müller.example",
        "张三@例子.中国",
        "ｌｉ＠ｘ．ｅｘａｍｐｌｅ",
    ),
    *(
        "13812345678",
        "１３８１２３４５６７８",
        "138　1234　5678",
        "138－1234－5678",
        "138 - 1234 - 5678",
        "8613812345678",
    ),
    *(
        "+86 138 1234 5678",
        "＋８６ １３８１２３４５６７８",
        "0086-13812345678",
        "+44 (0)20 7946 0958",
        "0044 20 7946 0958",
    ),
    *("021-61234567", "（021）6123 4567", "0571-88123456-801", "(415) 555-2671", "415.555.2671"),
    *("11010519491231002X", "110105 19491231 002x", "110105491231002", "078-05-1120"),
    *("6222020200112233446", "6222 0202 0011 2233 446", "4111-1111-1111-1111", "3782 822463 10005"),
    *("DE89 3704 0044 0532 0130 00", "GB82WEST12345698765432"),
    *("192.168.1.20", "100.64.3.9", "fd12:3456:789a::1", "fe80::1ff:fe23:4567:890a"),
    *("db1.corp.internal", "NAS01.LAN", "git.corp.example.com"),
    *("daniel okoro", "OKORO, Daniel", "Daniel  Okoro", "daniel.okoro", "DanielOkoro", "Jose Nunez", "Mary Watt"),
    *("林晓棠", "林 晓棠", "林　晓　棠", "林经理", "周总", "小林", "晓棠姐", "欧阳老师", "dokoro", "DOkoro"),
    *("07700 900123", "07700900123", "020 7946 0958", "(020) 7946 0958", "06 12 34 56 78", "06.12.34.56.78"),
    *(
        "030/12345678",
        "0151 23456789",
        "090-1234-5678",
        "03-1234-5678",
        "0412 345 678",
        "(02) 9876 5432",
        "06-12345678",
    ),
    *(
        "98765 43210",
        "(11) 96123-4567",
        "8 (912) 345-67-89",
        "612 34 56 78",
        "312 345 6789",
        "55 1234 5678",
        "9123 4567",
    ),
    *("Lin Xiaotang", "Xiaotang Lin", "LIN Xiao Tang", "Xiao-tang Lin", "lin xiaotang", "linxiaotang", "XiaotangLin"),
    *("Lín Xiǎotáng", "Lin, Xiaotang", "Ouyang Mingyue", "Mingyue Ouyang", "Zeng Wei", "zengwei", "Lü Le", "Lv Yue"),
    *("Lyu Le", "He Ran", "Sima Qian", "Wang Xi'an", "Chen Jian Guo", "Jian-guo Chen"),
]
ORDINARY = [
    "SO-204101 and PO-13812345678 came to 1,380,000.50 or 13812345678.25",
    "¥13812345678, 13812345678元, 金额：13812345678, 15000000000, +12500000.50, 1 380 000 000",
    "From 2027-01-01 09:30:15+08:00 to 2027年3月5日, 20270101093000, 1798790400, 1798790400000, 01-02-2027",
    "Version 1.2.3.4, version 10.2.0.1, v10.1.2.3, 500-1000 units, 100 200 3000, 8.8.8.8",
    "订单号13812345678，发票号码：24312000000012345678，运单号 SF1381234567890，order no. 4111111111111111",
    "Tracking 1Z999AA10123456784, 202701010930001234, INV-2027-000123",
    "r-1381234567, f-0123456789, 6f1c2d3e-1381-4234-8678-138123456789, INBOX:1700000000:42",
    "The password is required. 密码是必填项. Basic understanding. next_page_token=abc123def456",
    "Annual leave: allow it, check the price, mark it paid. Daniel's report. Hi mark the date.",
    "森林总面积，本周经理会议，写周总结，小周期",
    "See settings.local.py and www.example.com, or call by phone 2027-01-05. Passport control opens at 0900.",
    "Order 0712345678, order no. 0412 345 678, PO 9123 4567, SKU: 0123-456-789, 订单 07700900123",
    "0012345678, 4500012345, account 6222 0000",
    "Never give your password to anyone. Enter the password to continue. A password to open it.",
    "1 050 000 000, 612 345 678, € 612 34 56 78, 50000 60000, 5000 6000, 2026 2027, 9400 1000 0123 1567 8901",
    "05-01-2027 10:30, 05.01.27 10.30, 01/02/2027 09 00, 09:05 1234 5678, 0.123456789, 08.00-09.30, 0900-1730",
    "Password: required. Password: must be 12 characters. Forgot your password: contact IT. The password is wrong.",
    "If your password is compromised, change it. A password is personal. Password:\nUsername:",
    "Then he ran to a human.",
    "a" * 40 + " " + "0123456789abcdef" * 4,
]
REGIONS = """
    AE AR AT AU BD BE BR CA CH CL CN CO CZ DE DK EG ES FI FR GB GR HK HU ID IE IL IN IT JP KE KR MX MY NG NL NO NZ PH PK
    PL PT RO RU SA SE SG TH TR TW UA US VN ZA
"""
KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7canary01JTUt"
repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=200)
fragments = st.sampled_from([*IDENTIFIERS, *ORDINARY, " ", "，", "[", "]", "\\", "Mr ", "passport ", "e", "ID_", "\n"])
texts = st.lists(fragments | st.text(max_size=4), max_size=8).map("".join)


@pytest.fixture
def masks():
    return Masker("scope", FINDERS)


@pytest.mark.parametrize("value", IDENTIFIERS)
@pytest.mark.parametrize("frame", ["It is {}.", "请联系{}处理"])
def test_an_identifier_becomes_one_placeholder_and_is_restored(masks, value, frame):
    masked = masks.mask(frame.format(value))
    assert PLACEHOLDER.sub("{}", masked) == frame
    assert masks.restore(masked) == frame.format(value)


@pytest.mark.parametrize(
    ("frame", "values"),
    [
        ("Passport no. {}", ["E12345678"]),
        ("护照号码：{}。", ["EA1234567"]),
        ("Tel.{}/{}", ["13812345678", "13912345678"]),
        ("phone: {}", ["4155552671"]),
        ("银行账号 {}", ["1202 0212 0990 0012"]),
        ("{} 12/28", ["4111 1111 1111 1111"]),
        ("{} 2027", ["+1 415 555 2671"]),
        ("{}-{}:5432", ["10.0.0.1", "10.0.0.9"]),
        ("Dear {}, ask Mr. {}", ["Daniel", "Okoro"]),
        ('"line\\n{}"', ["13812345678"]),
        ("x{}s", ["Daniel Okoro"]),
        ("CORP\\{}", ["dokoro"]),
        ("Dear {}, ask Ms {}", ["Xiaotang", "Zhou"]),
        ("Call me on {} or {} today", ["612 345 678", "07700 900123"]),
        ("Ring her at {}", ["32 12 34 56"]),
        ("It is {}", ["(0)30 1234567"]),
        ("Telefon: {}", ["40612345"]),
    ],
)
def test_the_words_around_an_identifier_stay(masks, frame, values):
    assert PLACEHOLDER.sub("{}", masks.mask(frame.format(*values))) == frame


@pytest.mark.parametrize("text", ORDINARY)
def test_amounts_dates_record_numbers_and_words_are_left_alone(masks, text):
    assert masks.mask(text) == text


@pytest.mark.parametrize(
    "text",
    [
        *("key sk-proj-canary0123456789abcd", "AIzaSyCanary0123456789canary", "密码：canary01", "密码canary01"),
        *("postgres://app:p@canary@host/db", "redis://:canary@host", "Server=x;Uid=sa;Pwd=canary;"),
        *('{"client_secret": "two canary words"}', '{\\"password\\":\\"canary\\"}', "**Password:** canary-77"),
        *("AWS_SECRET_ACCESS_KEY=wJalr/canary", "AccountKey=canary==", "https://x.example/f?sig=canary0123456789ab"),
        *("Authorization: Basic canary0123==", "Cookie: a=1; sid=canary", "mysql --password canary9"),
        *(
            "Password: canary",
            "**Password:** Canary please log in",
            "My password is canary.",
            "密码是canary",
            "Secret: canary",
        ),
        *(
            "Passphrase: correct horse canary staple",
            "The wifi password is canary and it works",
            "pwd = canary",
            "Password:\ncanary\n",
            "I set the password to canary. Thanks",
            "Password: öcanary",
        ),
        f"-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n{KEY_LINE}\n-----END RSA PRIVATE KEY-----",
        f"{KEY_LINE}\ncanary==\n-----END PRIVATE KEY-----",
    ],
)
def test_a_secret_is_removed_for_good(masks, text):
    assert "canary" not in masks.restore(masks.mask(text)) + redact(text)


def test_numbers_and_field_names_count_in_json(masks):
    kept = {"amount": 13812345678, "order_id": "13812345678", "at": 1798790400000, "input_tokens": 123456, "ok": True}
    private = {"contact": 13812345678, "cell": 13812345678.0, "passport_no": "E12345678", "pin_password": "sunshine"}
    assert masks.mask(kept) == redact(kept) == kept
    assert [value[0] for value in (*masks.mask(private).values(), *redact(private).values())] == ["["] * 8


def test_all_of_a_personal_value_is_masked_though_an_identifier_lies_inside_it():
    masks = Masker("scope", [Names(["Ingrid Salo <i@x.example>, 顾明远", "7"])])
    assert PLACEHOLDER.sub("_", masks.mask("To Ingrid Salo <i@x.example>, 顾明远 on day 7")) == "To _ <_>, _ on day 7"
    assert masks.mask("7") != "7"


def test_placeholders_are_the_same_on_every_worker_but_differ_between_conversations():
    first, again, other = (Masker(scope, FINDERS).mask("Daniel Okoro") for scope in ("a", "a", "b"))
    assert first == again != other


def test_each_of_very_many_values_is_restored_as_itself():
    masks, addresses = Masker("scope", []), [f"person{n}@x.example" for n in range(300_000)]
    assert masks.restore([masks.placeholder("EMAIL", one) for one in addresses]) == addresses


def short(placeholder):
    """As they were written while they had eight digits."""
    return f"{placeholder[:-9]}]"


def test_a_stored_short_placeholder_is_restored_only_if_it_can_mean_one_value():
    masks, first_with = Masker("scope", []), {}
    digest = salted_hmac("scope", "li@x.example", algorithm="sha256").hexdigest()
    assert short(masks.mask("li@x.example")) == f"[EMAIL_{digest[:8]}]"
    assert masks.restore(f"[EMAIL_{digest[:8]}]") == "li@x.example"
    for address in (f"person{n}@x.example" for n in count()):
        if first_with.setdefault(shared := short(masks.placeholder("EMAIL", address)), address) != address:
            break
    assert unrestored_in(masks.restore(shared)) == [shared]


def test_a_placeholder_that_lost_a_digit_is_not_restored(masks):
    damaged = masks.mask("li@x.example")[1:-2]
    assert unrestored_in(masks.restore(damaged))


@pytest.mark.parametrize("region", REGIONS.split())
@pytest.mark.parametrize("kind", [phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE])
def test_a_countrys_usual_spelling_of_a_phone_number_is_masked(masks, region, kind):
    number = phonenumbers.example_number_for_type(region, kind)
    written = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    assert PLACEHOLDER.sub("_", masks.mask(f"Call me on {written}.")) == "Call me on _."
    if written.lstrip("(").startswith("0"):
        assert PLACEHOLDER.sub("_", masks.mask(f"It is {written}.")) == "It is _."


@pytest.mark.parametrize(
    "value", ["+86 138 1234 5678", "Okoro, Daniel", "Password: sunshine", "passport no. E12345678"]
)
def test_pieces_are_rejoined_so_that_each_value_lies_in_one(masks, value):
    for cut in range(1, len(value)):
        assert masks.rejoined([f"See {value[:cut]}", f"{value[cut:]} now"]) == ["See ", f"{value} now"]


MISCOPIES = [
    str.lower,
    str.upper,
    lambda text: text.replace("[", "").replace("]", ""),
    lambda text: text.replace("[", "【").replace("]", "】"),
    lambda text: text.replace("_", "\\_").replace("[", "\\[").replace("]", "\\]"),
]


@pytest.mark.parametrize("miscopy", MISCOPIES)
def test_a_placeholder_is_restored_however_a_model_writes_it(masks, miscopy):
    assert masks.restore({"to": [miscopy(masks.mask("li@x.example"))]}) == {"to": ["li@x.example"]}


def test_what_cannot_be_restored_is_noticed():
    assert len(unrestored_in({"a": ["[SECRET] 【person_12ab】 EMAIL_0123abcd"], "b": "[1] ID_12345678 [ID]"})) == 3


@repeatable
@given(texts)
def test_restoring_undoes_masking_apart_from_secrets(text):
    masks = Masker("scope", FINDERS)
    first, *rest = masks.restore(masks.mask(text)).split("[SECRET]")
    assert (text.startswith(first) and text.endswith(rest[-1])) if rest else first == text


@repeatable
@given(texts, st.sampled_from([str, *MISCOPIES]), st.lists(st.integers(1, 9), min_size=1, max_size=5))
def test_any_split_of_a_stream_restores_the_same_text(text, miscopy, sizes):
    masks = Masker("scope", FINDERS)
    rest = whole = miscopy(masks.mask(text))
    streamed = []
    while rest:
        size = sizes[len(streamed) % len(sizes)]
        streamed.append(masks.restore_streamed(rest[:size]))
        rest = rest[size:]
    assert "".join(streamed) + masks.restore_streamed("", last=True) == masks.restore(whole)


@pytest.mark.parametrize(
    "unit",
    [
        *("1", "1 ", "+1", "a.", "a@", "a'", "张@", "--eyJ", "://a:", "password ", 'token="', "secret:a", "fd00:", " "),
        *("-----BEGIN PRIVATE KEY-----", "林总", "Ann, ", "[PERSON_", "a.corp-", "DE89 ", "--sk-a", "13812345678,"),
        *("01 ", "call 1 ", "password: a ", "password is "),
    ],
)
def test_time_grows_in_step_with_hostile_input(masks, unit):
    def seconds(size):
        text = unit * (size // len(unit))
        return timeit(lambda: masks.restore_streamed(masks.mask(text)), timer=time.thread_time, number=1)

    assert seconds(40_000) < 25 * seconds(5_000) + 0.05


@pytest.mark.parametrize("value", ["+86 138 0013 8000", "Helena Voss"])
def test_text_that_is_shortened_before_masking_keeps_no_half_of_a_value(db, value):
    assert start_of(f"Please ring {value} today", 21) == "Please ring "
