import pytest

from knowledge.parsers.formatting.strings import searchable
from tests.knowledge.parsers.samples import refusal, texts


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("出差前请先申请，经理批准后预订。", "gbk"),
        ("出差前請先申請，經理批准後預訂。", "big5"),
        ("Book the café’s room early.", "cp1252"),
        ("id,name,qty\n7,销售部,49", "gbk"),
        ("出張の前に申請してください。", "cp932"),
        ("Meet at the café", "cp1252"),
        ("→ ★ ©", "utf-8"),
        ("<meta charset=windows-1252> café’s", "utf-8"),
        ("Book the room early.", "utf-16"),
        ("Book the room early.", "utf-16-le"),
        ("Travel policy\nBook the café’s room early. Ask Zoë Fétö-Maçtönö\nKeep receipts for your manager.", "utf-8"),
    ],
)
def test_text_is_read_in_the_encoding_it_was_saved_in(text, encoding):
    assert texts(text.encode(encoding), "a.txt") == [text]


def test_utf8_may_show_itself_late():
    assert texts("word " * 60_000 + "\n\n出差", "a.txt")[-1] == "出差"


def test_text_cut_within_a_character_is_refused():
    assert "save it as UTF-8" in refusal("出差前请先申请".encode()[:-1], "a.txt")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_blank_lines_separate_paragraphs(newline):
    assert texts("one\ntwo\n \n\nthree\n".replace("\n", newline), "a.txt") == ["one\ntwo", "three"]


def test_what_postgresql_rejects_is_removed_and_emoji_stay():
    assert searchable("a\0b\ud800c \ud83d\ude00") == "abc 😀"


def test_ligatures_and_radicals_become_searchable_characters():
    assert searchable("o\ufb03ce \u2f08\u2f2f") == "office 人工"


def test_terminal_colours_and_data_uris_are_removed():
    assert searchable("\x1b[32mpassed\x1b[0m data:image/png;base64,iVBORw0KGgo=.") == "passed ."


@pytest.mark.parametrize("lines", [1, 300])
def test_a_log_with_colour_codes_is_read(lines):
    assert texts("\x1b[32mINFO\x1b[0m up\x1b[K\n" * lines, "a.log") == ["\n".join(["INFO up"] * lines)]


@pytest.mark.parametrize(("name", "encoding"), [("张三丰", "gbk"), ("會議地點", "big5"), ("Zoë Müller", "cp1252")])
def test_an_encoding_may_show_itself_late(name, encoding):
    source = "id,name\n" + "".join(f"{number},Order {number}\n" for number in range(30_000)) + f"0,{name}"
    assert texts(source.encode(encoding), "a.csv")[0].endswith(f"| 0 | {name} |")


def test_radicals_of_the_supplement_become_characters_too():
    assert searchable("部\u2ed4 \u2ee2\u2ecb") == "部门 马车"
