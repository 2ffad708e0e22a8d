import pytest

from agents.masking import Masker

pytestmark = pytest.mark.usefixtures("db")


@pytest.mark.parametrize(
    "value",
    [
        "a.b+c@mail.example.com",
        "+86 138 1234 5678",
        "138-1234-5678",
        "021-61234567",
        "(415) 555-2671",
        "11010519491231002X",
        "078-05-1120",
        "6222020200112233446",
        "DE89 3704 0044 0532 0130 00",
        "192.168.1.20",
        "db1.corp.internal",
        "daniel okoro",
    ],
)
@pytest.mark.parametrize("frame", ["It is {}.", "请联系{}处理"])
def test_an_identifier_is_masked_and_restored(value, frame):
    masker, text = Masker("scope", []), frame.format(value)
    masked = masker.mask(text)
    assert not [part for part in value.split() if len(part) > 3 and part in masked]
    assert masker.restore(masked) == text


@pytest.mark.parametrize(
    "text",
    [
        "SO-204101 and PO-13812345678 came to 1,380,000.50 or 13812345678.25",
        "From 2027-01-01 09:30 to 2027年3月5日, 20270101093000",
        "Version 1.2.3.4, east region, 500-1000 units",
        "The password is required. 密码是必填项",
    ],
)
def test_amounts_dates_and_order_numbers_are_left_alone(text):
    assert Masker("scope", []).mask(text) == text


@pytest.mark.parametrize(
    "text", ["key sk-proj-abcdefghij0123456789", "密码：abcdefghij01", "postgres://app:abcdefghij@host/db"]
)
def test_a_secret_is_removed_for_good(text):
    masker = Masker("scope", [])
    assert "abcdefghij" not in masker.restore(masker.mask(text))


def test_a_name_is_not_masked_inside_another_word():
    masked = Masker("scope", ["Ann"]).mask("Annual leave for Ann")
    assert masked.startswith("Annual leave for [PERSON_")


def test_placeholders_are_the_same_on_every_worker_but_differ_between_conversations():
    first, again, other = (Masker(scope, []).mask("Helena Voss") for scope in ("a", "a", "b"))
    assert first == again != other


@pytest.mark.parametrize("size", [1, 2, 3, 7, 16])
def test_a_placeholder_is_restored_however_the_stream_splits_it(size):
    masker = Masker("scope", [])
    masked = masker.mask("Ask Helena Voss [1], OK? li@x.example")
    masked += " " + masker.mask("林晓棠").strip("[]") + " A"
    pieces = [masker.restore_streamed(masked[start : start + size]) for start in range(0, len(masked), size)]
    assert "".join(pieces) + masker.restore_streamed("", last=True) == "Ask Helena Voss [1], OK? li@x.example 林晓棠 A"
