"""How phone numbers are written within a country. Their grouping tells them from amounts and record numbers."""

import re

_GAP = r"(?: ?[/-] ?|[ .])"
_NO_DATE_OR_HOURS = r"(?![0-9]{2}[./-][0-9]{1,2}[./-](?:(?:19|20)[0-9]{2}(?![0-9])|[0-9]{2} ))(?<![0-9]:)"
_NO_DATE_OR_HOURS += r"(?!(?<=[0-9]/)[0-9]{2}/)"
# Not the rest of 1 050 000 000, or of a tracking number in fours.
_NO_MIDDLE = r"(?!(?<=[0-9][ ,])(?:[0-9]{3}[ ,][0-9]{3}|[0-9]{4} [0-9]{4})(?![0-9]))"

# Most countries put a zero before the area code, and no amount begins with one.
WITH_A_ZERO = (
    rf"{_NO_DATE_OR_HOURS}{_NO_MIDDLE}(?:(?:\(0[1-9][0-9 ]{{0,4}}\) ?|(?:0|\(0\) ?)[1-9][0-9]{{0,4}}{_GAP}(?:[0-9] )?)"
    rf"[0-9]{{2,9}}(?:{_GAP}[0-9]{{2,8}}){{0,4}}|0(?:[3-9][0-9]{{8,9}}|1[0567][0-9]{{8,9}}))"
)
_WITHOUT = (
    r"\([1-9][0-9]{1,2}\) ?[0-9]{3,5}[ -]?[0-9]{4}",  # Brazil, Mexico, Colombia
    r"8 ?\(?[3-9][0-9]{2}\)? ?[0-9]{3}[ -][0-9]{2}[ -][0-9]{2}",  # Russia, Kazakhstan
    r"[6-9][0-9]{4}[ -][0-9]{5}",  # India
    r"[6-9][0-9]{2}(?: [0-9]{2}){3}",  # Spain
    r"[2-9][0-9]{2} [0-9]{3} [0-9]{4}",  # Italy, Mexico, Greece
    r"[2-9][0-9] [0-9]{4} [0-9]{4}",  # Mexico
)
WITHOUT_A_ZERO = rf"(?<![0-9][ ,])(?:{'|'.join(_WITHOUT)})(?! [0-9]{{3}})"
IN_TWO_FOURS = r"(?<![0-9][ ,])[5689][0-9]{3} [0-9]{4}(?! [0-9]{3})"  # Hong Kong, Singapore
ANY_GROUPING = r"(?!(?:19|20)[0-9]{2}[./-][01]?[0-9][./-])" + _NO_DATE_OR_HOURS + r"\(?[0-9](?:[ ()-]{0,2}[0-9]){7,11}"
CALLING = "call|ring|dial|reach|text|sms|(?:my|his|her|their) number|contact|致电|拨打|联系"
# In a national spelling, a number after one of these is a record's.
RECORD_BEFORE = re.compile(
    r"(?:(?<![a-z])(?:order|po|sku|ref|reference|ticket|case|item|part|batch|lot|code|id|contract|invoice)s?"
    r"(?:[ _-]?(?:number|no\.?|id))?|订单|编号|编码|货号|批号|合同号?)[\"']?(?: is|[是为])? ?[:=#]? ?[\"']?\Z",
    re.I,
)


def has_a_phones_length(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    is_hours = re.fullmatch(r"0[0-9]\.?[0-5][05] ?- ?[012][0-9]\.?[0-5][05]", text)
    return (8 if re.search("[ (]", text) else 9) <= digits <= 13 and not is_hours


def is_long_and_not_round(text: str) -> bool:
    """Neither 50000 60000 nor 700 000 000."""
    groups = re.findall("[0-9]+", text)
    is_round = groups[-1].endswith("000") or all(group.endswith("00") for group in groups)
    return has_a_phones_length(text) and not is_round
