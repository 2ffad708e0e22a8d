"""No invented success: checks a final answer against what the task really read and did."""

import re
from dataclasses import dataclass

from pydantic_core import to_json

from agents.grounding.citations import without_invented
from agents.prompt.history import History
from agents.runtime.progress import Progress
from common.translation.messages import Message, join
from knowledge.indexing.terms import is_chinese
from tools.models import Call

_CODE = re.compile(r"(?<![0-9A-Za-z_/.-])([A-Z]{1,6})(-?)(\d+(?:-\d+)*)(?![0-9A-Za-z_]|\.\d)")
_STANDARDS = {"AES", "ANSI", "ASTM", "CVE", "DIN", "EN", "FY", "GB", "IEC", "IEEE", "ISO", "RFC", "RSA", "SHA", "UTC"}
_CURRENCIES = {"CNY", "EUR", "GBP", "HKD", "JPY", "RMB", "USD"}
_DID = "sent|emailed|submitted|posted|filed|booked|scheduled|cancell?ed|approved|refunded|notified|replied|deleted"
_I_DID = re.compile(
    rf"(?<!if )(?<!once )\bI(?:['’]ve| have)? (?:now |just |already |successfully )?"
    rf"(?:{_DID}|(?:opened|created|raised|updated|moved) [\w ]{{0,24}}(?:ticket|meeting|event|request|claim|refund))\b"
    r"(?! (?:nothing|none|no)\b)"
    r"|(?:我已经?|已经?(?:成功|[为帮][您你]))(?:[为帮][您你])?(?:发[送出布]|提交|回复|通知|取消|批准|预[约订]|(?:创建|新建).{0,12}(?:工单|会议|日程|申请))",
    re.I,
)
_IT_WAS_DONE = re.compile(
    r"(?<!nothing )(?<!none )(?<!neither )\b(?:has been|have been|was|were|is now|are now) "
    r"(?:successfully )?(?:sent|submitted|posted)\b"
    r"|已经?(?:发[送出布]|提交)|(?<![未没有能不法])(?:发送|提交)成功",
    re.I,
)


@dataclass(frozen=True)
class Problems:
    citations: int
    records: list[str]
    claims_a_change: bool

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def retry_prompt(self) -> str:
        """What the model is told, once."""
        problems = []
        if self.citations:
            problems.append("It cites a source number that no result gave.")
        if self.records:
            problems.append(f"No result holds {', '.join(self.records[:10])}.")
        if self.claims_a_change:
            problems.append("It says that something was sent or changed, and nothing was.")
        way = "Use a tool if need be. Then write the whole answer again, without mentioning this check."
        return f"(WorkMate's check held your answer back. {' '.join(problems)} {way})"

    @property
    def notice(self) -> str:
        notices = []
        if self.citations:
            notices.append(Message("A citation that matched no source was removed."))
        if self.records:
            notices.append(Message("A record number that no result contains was removed."))
        if self.claims_a_change:
            notices.append(Message("The answer speaks of a change that is not on record."))
        return join(" ", notices)


def check_answer(text: str, progress: Progress, history: History, reread: list[Progress]) -> Problems:
    receipt = progress.receipt
    has_written = bool(history.summary) or any(one.receipt.done or one.receipt.partly_done for one in history.turns)
    is_left_undone = bool(receipt.only_drafted or receipt.not_done)
    if is_left_undone:
        claims = _I_DID.search(text) or _IT_WAS_DONE.search(text)
    else:
        claims = None if has_written else _I_DID.search(text)
    return Problems(
        citations=without_invented(text, len(progress.sources))[1],
        records=_invented_records(text, progress, history.summary, [*reread, *history.turns]),
        claims_a_change=bool(claims) and not (receipt.done or receipt.partly_done or receipt.uncertain),
    )


def corrected(text: str, problems: Problems, source_count: int, *, is_last: bool) -> str:
    in_chinese = is_chinese(text)
    gap = "（编号未经核实）" if in_chinese else "(unverified number)"
    text = _CODE.sub(lambda code: gap if code[0] in problems.records else code[0], text)
    text = without_invented(text, source_count)[0]
    truth = "（以记录为准：没有发送或更改任何内容。）" if in_chinese else "(On record: nothing was sent or changed.)"
    return f"{text}\n\n**{truth}**" if problems.claims_a_change and is_last else text


def _invented_records(text: str, progress: Progress, summary: str, earlier: list[Progress]) -> list[str]:
    if not (written := list(_CODE.finditer(text))):
        return []
    said = [summary, *(preference.text for preference in progress.task.user.preferences.all())]
    for turn in (*earlier, progress):
        said += [turn.task.message, *(step.reply or "" for step in turn.steps), *map(_found_by, turn.work)]
    said += map(_found_by, progress.handed)
    known = _plain(" ".join(said))
    prefixes = {code[1] for code in _CODE.finditer(known) if code[2]}
    known = known.replace("-", "")

    def is_a_record(prefix: str, dash: str, digits: str) -> bool:
        is_long = len(digits) >= (4 if dash else 6) and (len(prefix) > 1 or "-" not in digits)
        return (is_long or (prefix in prefixes and bool(dash))) and prefix not in _STANDARDS | _CURRENCIES

    invented = (
        code[0]
        for code in written
        if is_a_record(*code.groups()) and not re.search(rf"{code[1]} ?{code[3].replace('-', '')}(?!\d)", known)
    )
    return list(dict.fromkeys(invented))


def _found_by(call: Call) -> str:
    if call.status not in Call.WENT_THROUGH:
        return ""
    found = to_json(call.envelope).decode()
    if call.effect == "draft":  # It only repeats what the model wrote.
        own = {code[0] for code in _CODE.finditer(_plain(to_json(call.arguments).decode()))}
        return _CODE.sub(lambda code: "" if code[0] in own else code[0], _plain(found))
    return found


def _plain(text: str) -> str:
    return re.sub(r"\\[nrt]", " ", text).upper()
