"""What secrets and personal identifiers look like. Each pattern reads text whose full-width forms were made plain."""

import ipaddress
import re
from collections.abc import Callable
from dataclasses import dataclass

import phonenumbers
from stdnum import iban, luhn

from privacy.finding import phones
from privacy.finding.passwords import may_be_a_password

SECRET, PERSON = "SECRET", "PERSON"
HAN = "\u3400-\u9fff"

# Not \b: Chinese characters count as word characters, and numbers follow them with no space.
# A number that hangs on a code (`SO-13812345678`) or has decimals is not an identifier.
_START = r"(?:(?<![0-9A-Za-z_])|(?<=\\[nrt]))(?<![0-9A-Za-z]-)(?<![0-9]{2}\.)(?<!0\.)"
_END = r"(?![0-9A-Za-z_]|[-.][0-9])"
_PRINTABLE = r"[!#-&(-+\--:<-~]"  # ASCII without spaces, quotes, commas and semicolons.
_IN_A_WORD = rf"(?:{_PRINTABLE}|[\u00c0-\u052f])"
_THEN = r"(?i:[ _-]?(?:number|num|no\.?|号码?))?[\"'*]{0,2}\s{0,3}(?:is |[是为])?[:=#-]?[\s\"'*]{0,4}"

_PASSWORD_WORDS = "password|passwd|pwd|passcode|passphrase|密码|口令"
SECRET_WORDS = (
    f"{_PASSWORD_WORDS}|secret|(?:api|access|account|private|secret|signing)[ _-]?key|"
    "密钥|秘钥|令牌|(?<!page)(?<!page_)(?<!next)(?<!next_)token"  # A model needs the token of the next page.
)
_PHONE_WORDS = "phone|mobile|(?<![a-z])(?:tel|cell|fax)|tel[eé]fono?|whatsapp|电话|電話|手机|手機|座机|传真|携帯|전화"
_ID_WORDS = "passport|护照|通行证|身份证|证件|(?<![a-z])ssn|social security|national[ _]id|id[ _]card"
_ACCOUNT_WORDS = "card[ _]?(?:number|no)|bank[ _]account|银行卡|卡号|银行账[号户]|收款账[号户]"
_KEY_PREFIXES = (
    "sk-|[sr]k_live_|wm_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|hf_|npm_|AIza|ya29\\.|AKIA|ASIA|LTAI|AKID"
)
_LETTER = rf"[^\W{HAN}]"
_LOCAL_PART = rf"(?<!{_LETTER})(?<![.%+-])(?:{_LETTER}|[.%+-]|(?<=\w)'){{1,64}}"
_HAN_LOCAL_PART = rf"(?:(?![系给到至是为箱址或发件请])[{HAN}]){{1,4}}"  # Those end the words before an address.
_DOMAIN = rf"(?:(?:(?:{_LETTER}|-){{1,63}}\.){{1,8}}[^\W\d_{HAN}]{{2,24}}|[\w-]{{1,20}}\.(?:中国|公司|网络|com|cn))"
_PROVINCE = r"(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])[0-9]{4}"
_NINE_DIGITS = r"[0-9](?:[ .()-]{0,3}[0-9]){8}"
_MONTH_AND_DAY = r"(?:0[1-9]|1[0-2]) ?(?:0[1-9]|[12][0-9]|3[01])"


@dataclass(frozen=True)
class Rule:
    """Where a pattern has a group named `value`, only that part is the identifier."""

    kind: str
    cue: str  # A quick pattern, without which the rule is not tried.
    pattern: str
    confirms: Callable[[str], object] = bool
    unless_after: re.Pattern[str] | None = None

    @property
    def needs_digits(self) -> bool:
        return self.kind in ("ID", "CARD", "PHONE")


def _is_internal_address(text: str) -> bool:
    try:
        return not ipaddress.ip_address(text).is_global
    except ValueError:
        return False


def _is_international_phone(text: str) -> bool:
    try:
        number = phonenumbers.parse(re.sub("^00", "+", text))
    except phonenumbers.NumberParseException:
        return False
    is_possible = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
    return is_possible and not re.fullmatch(r"\+\d+\.\d\d?", text)


def _is_not_a_word(text: str) -> bool:
    """There is no password in "The password is required"."""
    return not text.strip(".:!?*_()[]").replace("-", "").isalpha()


def _has_mixed_case(text: str) -> bool:
    return text not in (text.lower(), text.upper())


def _secret(cue: str, pattern: str, confirms: Callable[[str], object] = bool) -> Rule:
    return Rule(SECRET, cue, pattern, confirms)


def _named(kind: str, words: str, value: str, confirms: Callable[[str], object] = bool) -> Rule:
    return Rule(kind, words, f"(?i:{words}){_THEN}(?P<value>{value}){_END}", confirms)


def _number(kind: str, pattern: str, confirms: Callable[[str], object] = bool) -> Rule:
    return Rule(kind, _NINE_DIGITS, f"(?=[0-9(+]){_START}(?:{pattern}){_END}", confirms)


def _national_phone(cue: str, pattern: str, confirms: Callable[[str], object]) -> Rule:
    return Rule("PHONE", cue, f"(?=[0-9(]){_START}(?:{pattern}){_END}", confirms, phones.RECORD_BEFORE)


# The first rule to claim a piece of text keeps it.
RULES = [
    _secret(
        "-----",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?a:[\w+/=\s:,\\]|-(?!----))*+"
        r"(?:-----END [A-Z ]{0,40}-----)?",
    ),
    # Lines of a key that a passage or a page has parted from its first line.
    _secret("-----", r"(?m:^)[A-Za-z0-9+/=]{1,76}\s{1,2}-----END [A-Z ]{0,20}PRIVATE KEY-----"),
    _secret("[a-z0-9+/=]{64}", r"(?m:^[A-Za-z0-9+/=]{64,76}(?=\r?$))", _has_mixed_case),
    _secret(
        _KEY_PREFIXES.lower(), rf"{_START}(?:{_KEY_PREFIXES})[0-9A-Za-z_-]{{16,}}", re.compile(r"\d|[a-z][A-Z]").search
    ),
    _secret("eyj", r"(?<![0-9A-Za-z_-])eyJ(?a:[\w-]{10,}+\.[\w-]{10,}+\.[\w-]{10,})"),
    _secret(
        "bearer|basic", r"(?i:bearer|authorization\W{1,4}basic) (?P<value>[0-9A-Za-z._~+/=-]{12,})", _is_not_a_word
    ),
    _secret("://", r"://[^\s:/@]{0,64}:(?P<value>[^\s/]{1,128})@"),
    _secret("cookie", r"(?i:cookie): ?(?P<value>[\w.-]{1,64}=[ -~]+)"),
    _secret("[?&]", r"[?&](?i:key|sig|(?:x-amz-)?signature)=(?P<value>[0-9A-Za-z%._~+/=-]{16,})"),
    _secret(SECRET_WORDS, rf"(?i:{SECRET_WORDS})\\?[\"']? ?[:=] ?(\\?[\"'])(?P<value>(?:(?!\1)[^\n]){{1,500}})\1"),
    _secret(SECRET_WORDS, rf"(?i:{SECRET_WORDS})=(?P<value>{_PRINTABLE}+)"),
    _secret(
        SECRET_WORDS,
        rf"(?i:passphrase)\**(?: is| ?:)[ *]{{1,4}}(?P<value>{_PRINTABLE}+(?: {_PRINTABLE}+){{0,11}})",
        may_be_a_password,
    ),
    _secret(
        SECRET_WORDS,
        rf"(?:(?i:{SECRET_WORDS})[\"'*]{{0,2}}(?: ?[是为]:?| is:?| ?[:=])|密码|--password)[\s\"'*`“]{{0,4}}"
        rf"(?P<value>{_PRINTABLE}{{6,}})",
        _is_not_a_word,
    ),
    # A plain word counts after a colon, alone on the next line, and after "is" or "to" where it ends the clause.
    _secret(
        SECRET_WORDS,
        rf"(?i:{SECRET_WORDS})[\"'*]{{0,2}}(?: ?[是为]:?| is:| ?[:=])[ \t\"'*`“]{{0,4}}(?P<value>{_IN_A_WORD}+)",
        may_be_a_password,
    ),
    _secret(
        SECRET_WORDS,
        rf"(?i:{_PASSWORD_WORDS}):[ *\r]{{0,4}}\n[ \t]{{0,8}}(?P<value>{_LETTER}++)(?m:[ \r]{{0,4}}$)",
        may_be_a_password,
    ),
    _secret(
        SECRET_WORDS,
        rf"(?i:{_PASSWORD_WORDS})(?: (?:for|to|of)(?: \S{{1,40}}){{1,3}})? (?:is|was|is now|to) [\"'*`“]{{0,2}}"
        rf"(?P<value>{_IN_A_WORD}++)(?!(?<![.!?]) (?!(?:and|but|so|for|if|now|please|which)\b)\w)",
        may_be_a_password,
    ),
    _secret("pin|cv[vc]", rf"(?<![A-Za-z])(?i:pin(?: code)?|cv[vc])(?: is| ?[:=]) ?(?P<value>[0-9]{{3,8}}){_END}"),
    Rule("EMAIL", "@|%40", rf"(?:{_LOCAL_PART}|{_HAN_LOCAL_PART})(?:@|%40){_DOMAIN}"),
    _number("ID", rf"{_PROVINCE}[ -]?(?:19|20)[0-9]{{2}} ?{_MONTH_AND_DAY}[ -]?[0-9]{{3}}[0-9Xx]"),
    _number("ID", rf"{_PROVINCE}[0-9]{{2}}{_MONTH_AND_DAY}[0-9]{{3}}|[0-9]{{3}}-[0-9]{{2}}-[0-9]{{4}}"),
    Rule(
        "CARD",
        "[a-z]{2}[0-9]{2}",
        rf"{_START}[A-Za-z]{{2}}[0-9]{{2}}(?: ?[0-9A-Za-z]{{4}}){{2,7}}(?: ?[0-9A-Z]{{1,3}})?{_END}",
        iban.is_valid,
    ),
    _number(
        "CARD",
        r"(?:[3-6][0-9]|2[2-7])[0-9]{2}(?:(?:[ -]{0,2}[0-9]{4}){3}(?:[ -]?[0-9]{1,3})?|[ -]?[0-9]{6}[ -]?[0-9]{5})",
        lambda value: len(digits := re.sub(r"\D", "", value)) > 14 and luhn.is_valid(digits),
    ),
    Rule("PHONE", r"\+[1-9]", rf"(?<![0-9])\+[1-9](?:[ .()-]{{0,2}}[0-9]){{7,14}}{_END}", _is_international_phone),
    _number("PHONE", r"00[1-9][0-9]{0,2}[ -](?:[ -]?[0-9]){7,12}", _is_international_phone),
    _number(
        "PHONE",
        r"(?:(?:00)?86[ -]?)?1[3-9][0-9]"
        r"(?:(?:[ .-]{0,3}[0-9]{4}){2}|[ -][0-9]{3}[ -][0-9]{5}|[0-9][ -][0-9]{3}[ -][0-9]{4})",
        lambda value: not value.endswith("000000"),  # A round sum.
    ),
    _number("PHONE", r"(?:\(0[1-9][0-9]{1,2}\) ?|0[1-9][0-9]{1,2}[ -])[2-9][0-9]{2,3}[ -]?[0-9]{4}(?:-[0-9]{1,4})?"),
    _number("PHONE", r"(?:1[ .-])?(?:\([2-9][0-9]{2}\) ?|[2-9][0-9]{2}[ .-])[2-9][0-9]{2}[ .-][0-9]{4}"),
    _named("ID", _ID_WORDS, r"[A-Za-z]{0,2}[0-9]{6,18}[A-Za-z]?"),
    _named("CARD", _ACCOUNT_WORDS, r"[0-9](?:[ -]?[0-9]){7,22}"),
    _national_phone(r"0\)? ?[1-9](?:[ ./()-]{0,3}[0-9]){6}", phones.WITH_A_ZERO, phones.has_a_phones_length),
    _named("PHONE", _PHONE_WORDS, r"(?!20[0-9]{2}-[01][0-9]-)\(?[0-9](?:[ ()-]{0,2}[0-9]){6,14}"),
    _national_phone(_NINE_DIGITS, phones.WITHOUT_A_ZERO, phones.is_long_and_not_round),
    _national_phone(r"[0-9]{4} [0-9]{4}", phones.IN_TWO_FOURS, phones.is_long_and_not_round),
    Rule(
        "PHONE",
        f"(?:{phones.CALLING}).{{0,50}}[0-9]{{2}}[ ()-]{{0,2}}[0-9]",
        rf"(?<![A-Za-z])(?i:{phones.CALLING})(?:(?: [A-Za-z]{{1,20}}){{0,2}} (?:on|at|is)| me| us)?:? ?"
        rf"(?P<value>{phones.ANY_GROUPING}){_END}",
    ),
    Rule(
        "HOST",
        r"\.[0-9]+\.",
        r"(?<![0-9A-Za-z])(?<![0-9]\.)(?:[0-9]{1,3}\.){3}[0-9]{1,3}(?![0-9A-Za-z]|\.[0-9])",
        _is_internal_address,
    ),
    Rule(
        "HOST",
        "f[cde][0-9a-f]{2}:",
        r"(?i:(?<![0-9a-z])f[cde][0-9a-f]{2}(?::[0-9a-f]{0,4}){1,6}:[0-9a-f]{1,4})",
        _is_internal_address,
    ),
    Rule(
        "HOST",
        r"\.(?:int|corp|local|lan|home|svc)",
        r"(?ai:(?<![\w-])(?<![\w-]\.)(?:[\w-]{1,63}\.){1,8}"
        r"(?:(?:internal|intranet|corp)(?:\.[a-z0-9-]{1,63}){0,4}|local|localdomain|lan|svc|home\.arpa)(?!\.?[\w-]))",
    ),
]

# A number after these, or before a unit of money, belongs to the business and not to a person.
BUSINESS_BEFORE = re.compile(
    r"(?:(?:order|invoice|tracking|waybill|serial|transaction)[ _-]?(?:number|no\.?|id|#)|invoice|tracking|amount|"
    r"total|revenue|balance|price|bytes|version|firmware|(?<![a-z])(?:usd|cny|rmb|eur)|[$¥￥€£]|单号|单编号|"
    r"发票号码?|发票代码|流水号|序列号|金额|总额|合计|版本号?)[\"']?(?: is|[是为])? ?[:=#]? ?[\"']?\Z",
    re.I,
)
BUSINESS_AFTER = re.compile(r" ?(?:[美欧日港]?元|(?:usd|cny|rmb|eur|yuan|dollars|bytes)\b)", re.I)
