"""WorkMate's own sentences are English to every program, and are translated for the person who reads them."""

import ast
import json
import pickle
import re
import uuid
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

from common.translation.messages import Message, clause, join, labelled, rewritten
from common.translation.sentences import translated
from permissions.models import User
from privacy.placeholders import REMOVED
from privacy.redaction import without_secrets
from tests.support.paths import ROOT
from tools.catalogue.registry import coded_tools
from tools.gateway.arguments import validation
from tools.models import Call, Notice
from tools.plugin import Preview, ToolError
from workmate.translation.refusal_wording import calls_below, shown_arguments

PLACEHOLDER = re.compile(r"\{(\w+)(?::,)?\}")


@pytest.fixture(autouse=True)
def in_chinese():
    with translation.override("zh-hans"):
        yield


def mail(subject):
    return Message("Send the mail “{subject}”", subject=subject)


def test_a_message_is_its_english():
    message = mail("Plan")
    assert (message, json.dumps(message), translated(message)) == (
        "Send the mail “Plan”",
        json.dumps("Send the mail “Plan”"),
        "发送邮件“Plan”",
    )


@pytest.mark.parametrize("language", ["en", "fr", None])
def test_a_language_with_no_catalogue_gets_the_english(language):
    message = join("; ", [labelled("a.pdf", clause(Message("The file is empty."))), mail("Plan. B")])
    with translation.override(language):
        assert translated(message) == "a.pdf: The file is empty; Send the mail “Plan. B”"


@pytest.mark.parametrize(
    "carry",
    [
        lambda message: str(ToolError.argument(message)),
        lambda message: pickle.loads(pickle.dumps(message)),
        lambda message: Preview(action=message, affects=[], reversible=False).action,
        lambda message: Preview(action="", affects=[message], reversible=False).affects[0],
    ],
)
def test_it_stays_a_message_in_an_error_a_child_process_and_a_preview(carry):
    assert translated(carry(mail("Plan"))) == "发送邮件“Plan”"


@pytest.mark.parametrize(
    "value", ["Search mail", "Tell an administrator.", "a”. Tell an administrator. “b", "{subject} {0} \\1 %s", "a\nb"]
)
def test_peoples_own_words_are_never_changed(value):
    assert translated(mail(value)) == f"发送邮件“{value}”"


def test_a_list_is_translated_item_by_item_with_a_plugins_words_among_ours():
    items = join("; ", ["Search mail", "Order from Acme", mail("A; B"), "Plan the trip"])
    assert translated(items) == "搜索邮件；下采购单，供应商：Acme；发送邮件“A; B”；Plan the trip"


def test_an_error_takes_its_values_and_leaves_a_plugins_braces_alone():
    ours = ToolError.argument("The result has {count:,} rows.", count=1200)
    assert (str(ours), translated(str(ours))) == ("The result has 1,200 rows.", "该结果共有 1,200 行。")
    assert str(ToolError.argument("Write it as {name}.")) == "Write it as {name}."


def test_a_secret_is_taken_out_of_a_messages_values_too():
    shown = without_secrets([mail("Plan"), mail("Key sk-proj-abcdefghijklmnopqrstuvwxyz0123456789 here")])
    assert list(map(translated, shown)) == ["发送邮件“Plan”", f"发送邮件“Key {REMOVED} here”"]


def test_it_keeps_no_value_that_its_text_does_not_show():
    assert Message("There is no file {reference}.", reference="f-1", cost=9).values == {"reference": "f-1"}


def test_masking_a_message_masks_its_values_or_leaves_plain_text():
    masked = rewritten(mail("For Li Wei"), lambda text: text.replace("Li Wei", "[PERSON]"))
    assert translated(masked) == "发送邮件“For [PERSON]”"
    across_its_edge = rewritten(mail("secret"), lambda text: text.replace("“secret”", "[SECRET]"))
    assert (across_its_edge, type(across_its_edge)) == ("Send the mail [SECRET]", str)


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
        (
            "create_schedule",
            {"request": "B", "repeat": "weekly", "at": "09:00"},
            "请至少选择一个“星期几”。",
        ),
    ],
)
def test_the_gateways_complaints_about_arguments_are_translated(tool, given, chinese):
    tool = coded_tools()[tool]
    with pytest.raises(ToolError) as refusal:
        validation.validate(tool, validation.normalise(given, tool.schema, ZoneInfo("UTC")))
    assert translated(str(refusal.value)).startswith(f"填写的内容有误。{chinese}")


@pytest.fixture
def reader(db):
    return User.objects.create(username=f"reader-{uuid.uuid4().hex[:8]}")


def notice_of(reader, text):
    return Notice.objects.create(pk=uuid.uuid4(), recipient=reader, text=text)


def call_of(reader, result):
    return Call.objects.create(user=reader, run=uuid.uuid4(), step=0, position=0, status="failed", result=result)


def test_a_stored_message_reads_right_in_each_language(reader):
    notice, call = notice_of(reader, mail("Plan")), call_of(reader, {"next_actions": [mail("Plan")]})
    for text in (Notice.objects.get(pk=notice.pk).text, Call.objects.get(pk=call.pk).result["next_actions"][0]):
        assert (text, translated(text)) == ("Send the mail “Plan”", "发送邮件“Plan”")


def test_data_that_looks_like_a_stored_message_comes_back_as_it_was(reader):
    with connection.cursor() as cursor:
        cursor.execute("SELECT text FROM tools_notice WHERE id = %s", [notice_of(reader, mail("Plan")).pk])
        [forged] = cursor.fetchone()
    assert forged != mail("Plan")
    assert Notice.objects.get(pk=notice_of(reader, forged).pk).text == forged
    assert Call.objects.get(pk=call_of(reader, {"data": [forged]}).pk).result == {"data": [forged]}


FIRST_RELEASE = {
    "Send the mail “Search mail”": "发送邮件“Search mail”",
    "It goes to a@acme.example, b@acme.example.": "将发送给 a@acme.example, b@acme.example。",
    "Change “Review” (this occurrence only)": "修改日程“Review”（仅本次）",
    "The calendar server sends invitations to a@b.example. Outside c.example: a@b.example.": (
        "日历服务器会把邀请发送给 a@b.example。以下地址不属于 c.example：a@b.example。"
    ),
    "Mon 4 Jan 2027 to Tue 5 Jan 2027, all day": "2027年1月4日（星期一）至 2027年1月5日（星期二），全天",
    "Mon 1 Feb 2027, 06:00 to 07:00 Asia/Shanghai = Sun 31 Jan 2027, 22:00 to 23:00 UTC": (
        "2027年2月1日（星期一）06:00 至 07:00 Asia/Shanghai = 2027年1月31日（星期日）22:00 至 23:00 UTC"
    ),
    "every 2 weeks on Mon, Wed, Fri, 6 times, by the clock in UTC": (
        "每 2 周的星期一、星期三、星期五，共 6 次，以 UTC 时间为准"
    ),
    "Mon 2027-01-04 09:00\nTue 2027-01-05 09:00": "星期一 2027-01-04 09:00\n星期二 2027-01-05 09:00",
    "The arguments are not valid. title: Field required; days: Input should be less than or equal to 16.": (
        "填写的内容有误。title：此项必填；days：不能大于 16。"
    ),
    "The system answered 503 Service Unavailable: it has a fault.": "系统返回 503 Service Unavailable：系统故障。",
    "a.zip: b.pdf: Not read. The file is larger than 100 MB.": "a.zip：b.pdf：未读取。文件大小超过 100 MB。",
    "The schedule “Daily” is paused. It failed 3 times in a row. The model did not answer in time. Try again later.": (
        "定时任务“Daily”已暂停。已连续失败 3 次。模型响应超时，请稍后再试。"
    ),
    "Search mail failed 3 times in a row.\nDone: Search orders ×2; Plan trip.\nGo on, or stop here?": (
        "“搜索邮件”已连续失败 3 次。\n已完成：查询订单 ×2；Plan trip。\n要继续，还是到此为止？"
    ),
    "Changed: Send the mail “Plan; Orders” <m1@acme.example>; Add “Q3” to your calendar e-1 (undone).": (
        "已更改：发送邮件“Plan; Orders” <m1@acme.example>；在你的日历中添加“Q3” e-1（已撤销）。"
    ),
    "Not done: Cancel “Q3” (rejected); Search mail (The system cannot be reached).": (
        "未完成：取消日程“Q3”（已拒绝）；搜索邮件（无法连接该系统）。"
    ),
    "The result has 1,200 rows.": "该结果共有 1,200 行。",
    "Post it on Monday": "Post it on Monday",
    "a: " * 330: "a: " * 330,
}


def test_what_the_first_release_stored_keeps_its_english_and_gets_its_chinese(reader):
    notices = [notice_of(reader, english) for english in FIRST_RELEASE]
    call = call_of(reader, {"data": {"title": "There is no file f-1."}, "error": {"message": "There is no file f-1."}})
    import_module("insights.migrations.0008_stored_sentences").find_messages(apps, None)
    texts = [Notice.objects.get(pk=notice.pk).text for notice in notices]
    assert {text: translated(text) for text in texts} == FIRST_RELEASE
    call.refresh_from_db()
    assert (translated(call.error["message"]), type(call.result["data"]["title"])) == ("找不到文件 f-1。", str)


@pytest.fixture
def home_entries(settings, tmp_path):
    folder = tmp_path / "zh_Hans" / "sentences"
    folder.mkdir(parents=True)
    entries = {
        "Search mail": "查信",
        "There is no file {name}.": "没有 {name}。",
        "Cancel the invoice {id:d} of {customer}": "作废 {customer} 的发票 {id}",
        "Pay {payee} for {goods}.": "为 {goods} 付款给 {payee}。",
        "Again: {action!t}": "再次{action!t}",
        "It is final.": "不可更改。",
    }
    (folder / "ours.yaml").write_text(json.dumps(entries, ensure_ascii=False), encoding="utf-8")
    settings.LOCALE_PATHS = [tmp_path, *settings.LOCALE_PATHS]
    translation.activate("zh-hans")  # Changing the setting resets the language.


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Cancel the invoice INV-7 of Acme Co. Ltd", "作废 Acme Co. Ltd 的发票 INV-7"),
        ("Cancel the invoice draft of Acme", "Cancel the invoice draft of Acme"),
        ("Pay Search mail for ink.", "为 ink 付款给 Search mail。"),
        ("Pay Food for All for ink.", "Pay Food for All for ink."),
        ("Again: Search orders", "再次查询订单"),
        ("It rained. It is final. Tell an administrator.", "It rained. 不可更改。 请告知管理员。"),
        ("Post “Hello. It is final. Bye”", "Post “Hello. It is final. Bye”"),
        ("Hello, go to  bed. Now.\n", "Hello, go to  bed. Now.\n"),
        ("", ""),
    ],
)
def test_a_plugins_english_is_translated_from_sentence_files(home_entries, english, chinese):
    assert translated(english) == chinese


def test_a_homes_entries_win_over_ours(home_entries):
    ours = ["Search mail", Message("There is no file {reference}.", reference="f-1"), "Search orders"]
    assert translated(join("; ", ours)) == "查信；没有 f-1。；查询订单"


@pytest.mark.parametrize("piece", ["“", ". ", "Again: ", "Pay a for "])
@pytest.mark.parametrize("length", [3900, 20_000])
def test_long_repetitive_text_is_shown(home_entries, piece, length):
    assert translated(piece * (length // len(piece)))


def test_each_message_is_given_its_values_and_has_chinese_with_the_same_placeholders():
    messages = []
    for path, call in calls_below(ROOT):
        given = {keyword.arg for keyword in call.keywords}
        nodes = call.args[:1] if getattr(call.func, "id", "") == "Message" else shown_arguments(call)
        texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
        messages += [(f"{path}:{call.lineno}", text, given) for text in texts if " " in text]
    assert len(messages) > 800
    for place, english, given in messages:
        names, chinese = set(PLACEHOLDER.findall(english)), translation.gettext(english)
        assert None in given or names <= given, place
        assert set(PLACEHOLDER.findall(chinese)) == names, place
        assert re.search("[一-鿿]", chinese) or not re.search("[a-z]", PLACEHOLDER.sub("", english)), place


def test_no_refusal_or_card_is_written_as_an_f_string():
    only_for_commands = re.compile("workmate/configuration/|insights/evaluation/gate.py")
    found = [
        f"{path}:{node.lineno}"
        for path, call in calls_below(ROOT)
        for node in shown_arguments(call)
        if isinstance(node, ast.JoinedStr) and not only_for_commands.search(path.as_posix())
        if any(isinstance(part, ast.Constant) and re.search("[A-Za-z]+ [a-z]+", part.value) for part in node.values)
    ]
    assert found == []
