import ast
import re
import time
from collections import Counter
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation

from common.translation.sentence_patterns import PLACEHOLDER
from common.translation.sentences import translated
from tests.support import sentences as source
from tools.catalogue.registry import coded_tools
from tools.gateway import arguments
from tools.plugin import ToolError


@pytest.fixture(autouse=True)
def in_chinese():
    with translation.override("zh-hans"):
        yield


@pytest.mark.parametrize("language", ["en", "fr", None])
def test_a_language_with_no_catalogue_gets_the_english(language):
    with translation.override(language):
        assert translated("Search orders") == "Search orders"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Search orders", "查询订单"),
        ("It goes to wei for approval.", "将提交给 wei 审批。"),
        (
            "Files without a suffix are not supported; save it as PDF, DOCX, XLSX, PPTX or text.",
            "不支持没有扩展名的文件",
        ),
        ("Notify Li (Wei) (Sales)", "通知 Li (Wei) (Sales)"),
        ("Undo: Create an event e-17", "撤销：新建日程 e-17"),
        ("Approve the leave request AP-1 from leave", "批准请假申请 AP-1，申请人：leave"),
        ("There is no file f1. Ask for it to be attached.", "找不到文件 f1。请先上传该附件。"),
        ("It rained. Tell an administrator. It poured.", "It rained. 请告知管理员。 It poured."),
        ("Mon 4 Jan 2027 to Tue 5 Jan 2027, all day", "2027年1月4日（周一）至 2027年1月5日（周二），全天"),
        (
            "Mon 1 Feb 2027, 06:00 to 07:00 Asia/Shanghai = Sun 31 Jan 2027, 22:00 to 23:00 UTC",
            "2027年2月1日（周一）06:00 至 07:00 Asia/Shanghai = 2027年1月31日（周日）22:00 至 23:00 UTC",
        ),
        (
            "every 2 weeks on Mon, Wed, Fri, 6 times, by the clock in UTC",
            "每 2 周的周一、周三、周五，共 6 次，以 UTC 时间为准",
        ),
    ],
)
def test_wording_is_translated_around_its_values(english, chinese):
    assert translated(english).startswith(chinese)


def test_the_report_at_a_limit_is_translated_item_by_item():
    report = [
        "Search mail failed 3 times in a row.",
        "Done: Search orders ×2; Plan trip.",
        "Changed: Send the mail “Plan; Orders” <m1@acme.example>; Add “Q3” to your calendar e-1 (undone).",
        "Not done: Add a note to the customer Acme (Sales) (rejected); Search mail (The system cannot be reached).",
        "Go on, or stop here?",
    ]
    assert translated("\n".join(report)).splitlines() == [
        "“搜索邮件”已连续失败 3 次。",
        "已完成：查询订单 ×2; Plan trip。",
        "已更改：发送邮件“Plan; Orders” <m1@acme.example>；在你的日历中添加“Q3” e-1（已撤销）。",
        "未完成：添加客户备注：Acme (Sales)（已拒绝）；搜索邮件（无法连接该系统。）。",
        "要继续，还是到此为止？",
    ]


@pytest.mark.parametrize(
    ("tool", "given", "chinese"),
    [
        (
            "create_ticket",
            {"colour": "red"},
            "title：此项必填；description：此项必填；colour：没有这个参数（可用的参数：",
        ),
        ("get_weather", {"place": "x", "days": 99}, "place：至少需要 2 个字符；days：不能大于 16。"),
        (
            "search_orders",
            {"from_date": "03/04/2030", "region": "easst"},
            "from_date：无法区分日和月，请按 2030-01-31 的",
        ),
        ("search_orders", {"region": "easst"}, "region：可选值为 east, south, north, west（是否想填 east？）。"),
    ],
)
def test_the_gateways_complaints_about_arguments_are_translated(tool, given, chinese):
    tool = coded_tools()[tool]
    with pytest.raises(ToolError) as refusal:
        arguments.validate(tool, arguments.normalise(given, tool.schema, ZoneInfo("UTC")))
    assert translated(str(refusal.value)).startswith(f"填写的内容有误。{chinese}")


@pytest.mark.parametrize(
    "value",
    [
        "Search orders",
        "Acme Co. Ltd",
        "Hello. Tell an administrator. Bye",
        "a”. Tell an administrator. “b",
        "a” to your calendar",
        "a” (this occurrence only) b",
        "a” with b, then c",
        "Slack accepted it, and does not confirm delivery.",
        "{title} {0} \\1 %s",
        "one\ntwo; Plan",
        "x" * 20_000,
    ],
    ids=lambda value: value[:30],
)
@pytest.mark.parametrize(
    "wording",
    [
        "Send the mail “§”",
        "Add “§” to your calendar",
        "Change “§”",
        "Add a note to the customer §",
        "Update the opportunity “§” with Acme",
        "It goes in your name to wei, then li, as “§”.",
        "The reason given: §",
    ],
)
def test_peoples_own_words_are_never_changed(wording, value):
    assert value in translated(wording.replace("§", value))


def test_a_full_stop_in_a_name_does_not_end_the_sentence():
    assert translated("Finance then pays Acme Co. Ltd.") == "随后由财务付款给 Acme Co. Ltd。"


@pytest.mark.parametrize("text", ["", "Search vendors", "crm: Plan", "every so often", "Hello, go to  bed. Now.\n"])
def test_text_with_no_entry_is_left_alone(text):
    assert translated(text) == text


@pytest.mark.parametrize(
    "piece", ["“", ". ", "; ", "1 ", "Mon, ", "Done: ", "Undo: ", "a: (", "Mon, 1 to 2 x = ", "Plan 1; "]
)
@pytest.mark.parametrize("length", [200, 3900, 20_000])
def test_hostile_text_takes_little_time(piece, length):
    text = piece * (length // len(piece))
    started = time.process_time()
    assert translated(text) and translated(f"Done: {text}.")
    assert time.process_time() - started < 1


def test_a_homes_own_catalogue_wins(settings, tmp_path):
    folder = tmp_path / "zh_Hans" / "sentences"
    folder.mkdir(parents=True)
    (folder / "ours.yaml").write_text('Search orders: 查单\n"Pay {payee}": "付款给 {payee}"\n', encoding="utf-8")
    settings.LOCALE_PATHS = [tmp_path, *settings.LOCALE_PATHS]
    translation.activate("zh-hans")  # Changing the setting resets the language.
    assert list(map(translated, ["Search orders", "Pay Acme", "Search mail"])) == ["查单", "付款给 Acme", "搜索邮件"]


def test_each_entry_is_written_once_and_keeps_every_value():
    entries = source.catalogue_entries()
    assert [english for english, count in Counter(english for english, _ in entries).items() if count > 1] == []
    for english, chinese in entries:
        names, kept = (sorted(name for name, _ in PLACEHOLDER.findall(text)) for text in (english, chinese))
        assert names == kept == sorted(set(names)), english
        assert "}{" not in english, english


def is_translated(wording):
    """A value before or after a whole sentence is more wording, which is checked where it is written."""
    english = re.sub(r"^§ (?=[A-Z])|(?<=[.”])§$", "", wording).replace(source.VALUE, "7")
    chinese = translated(english)
    return chinese != english and not re.search(r"[a-z]+ [a-z]+", chinese.replace("pip install -c", ""))


def test_everything_that_the_source_shows_an_employee_is_translated():
    found = set()
    for name, module in source.modules().items():
        found.update((name, text) for text in source.shown_in(module))
        if name.startswith("tools/builtin/"):
            found.update((name, text) for text in source.shown_in(module, {"ValueError": source.FIRST}))
            found.update((name, text) for text in source.sentences_in(module))
    assert len(found) > 300
    assert sorted((name, text) for name, text in found if not is_translated(text)) == []


def test_everything_that_lower_layers_tell_an_administrator_is_translated():
    shown = dict.fromkeys(["Finding", "SourceError", "Unsupported", "CannotErase"], source.FIRST)
    shown["Access"] = ("notes", "warnings")
    found = {text for module in source.all_modules().values() for text in source.shown_in(module, shown)}
    # Its value is “read” or “write”, and each has an entry.
    found = {text.replace("The account cannot §,", "The account cannot write,") for text in found}
    assert len(found) > 50
    assert sorted(text for text in found if not is_translated(text)) == []


def test_new_wording_is_found_through_variables_and_constants():
    code = """
WAY = "Feed the cat."
def act(name, is_late):
    message = f"{name} is {'late' if is_late else 'hungry'}."
    raise ToolError.argument(message, WAY)
"""
    found = set(source.shown_in(ast.parse(code)))
    assert found == {"§ is late.", "§ is hungry.", "Feed the cat."}
    assert not any(map(is_translated, found))
