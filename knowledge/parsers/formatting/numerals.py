"""Writes an automatic number in the style of its list: iv, (b), 十一, ③. The styles have Word's names."""

# As Word 97-2003 stores the styles.
STYLE_CODES = {1: "upperRoman", 2: "lowerRoman", 3: "upperLetter", 4: "lowerLetter", 6: "cardinalText"}
STYLE_CODES |= {7: "ordinalText", 22: "decimalZero", 23: "bullet", 30: "ideographTraditional", 31: "ideographZodiac"}
STYLE_CODES |= dict.fromkeys((18, 28), "decimalEnclosedCircle") | dict.fromkeys((16, 34, 38), "chineseLegal")
STYLE_CODES |= dict.fromkeys((10, 11, 33, 35, 37, 39), "chineseCounting") | {255: "none"}

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_WORDS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve"
_ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth"
# Beyond their ends, these go on in digits.
_SERIES = {
    "decimalEnclosedCircle": list("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"),
    "decimalEnclosedParen": [f"({number})" for number in range(1, 21)],
    "ideographTraditional": list("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": list("子丑寅卯辰巳午未申酉戌亥"),
    "russianLower": list("абвгдежзиклмнопрстуфхцчшщыэюя"),
    "cardinalText": _WORDS.split(),
    "ordinalText": _ORDINALS.split(),
}
_CHINESE_DIGITS = "零一二三四五六七八九"
_LEGAL = str.maketrans("一二三四五六七八九十百", "壹贰叁肆伍陆柒捌玖拾佰")


def spelled(number: int, style: str) -> str:
    if style in ("none", "bullet"):
        return ""
    if style == "decimalZero":
        return f"{number:02}"
    if not 0 < number < 1000:
        return str(number)
    if series := _SERIES.get(style.removesuffix("Chinese")):
        return series[number - 1] if number <= len(series) else str(number)
    if style.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif style.endswith("Roman"):
        text = _roman(number)
    elif "Counting" in style:
        text = _chinese(number)
    elif "Legal" in style:
        text = _chinese(number).translate(_LEGAL)
    else:
        text = str(number)
    return text.upper() if style.startswith("upper") else text


def _roman(number: int) -> str:
    text = ""
    for letters, worth in _ROMAN.items():
        count, number = divmod(number, worth)
        text += letters * count
    return text


def _chinese(number: int) -> str:
    places = zip(f"{number:03}", ("百", "十", ""), strict=True)
    text = "".join(_CHINESE_DIGITS[int(digit)] + (unit if digit != "0" else "") for digit, unit in places).strip("零")
    return text[1:] if text.startswith("一十") else text
