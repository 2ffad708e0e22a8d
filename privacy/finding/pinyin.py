"""A Chinese name in Latin letters."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from privacy.finding.patterns import HAN

_HAN_NAME = re.compile(f"(?<![{HAN}])[{HAN}]{{2,4}}(?![{HAN}])")
_DOUBLE_SURNAME = re.compile("欧阳|司马|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|长孙|宇文|司徒|夏侯|令狐|端木|南宫|西门")
_SYLLABLE = (
    "((?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    "(?:[iu]?ang|[eio]ng|iong|i?ao|[iu]?an|u?ai|ei|ou|[eiu]n|i[aeu]|u[aeio]|er|[aoeiuv]))"
)
_GIVEN_NAME = f"{_SYLLABLE}(?![aeiouv]){_SYLLABLE}"  # Jianguo is jian and guo, and not jiang and uo.
_IN_PINYIN = re.compile(f"{_SYLLABLE} {_GIVEN_NAME}"), re.compile(f"{_GIVEN_NAME} {_SYLLABLE}")
_ENGLISH = re.compile(
    "a|an|ban|bang|bin|can|die|fan|gang|gun|hang|he|hen|long|man|me|men|pan|pen|pie|pin|ran|rang|run|sang|she|shun|"
    "song|sun|tan|tie|you"
)
_UNLIKE_ENGLISH = re.compile("[xqzj]|ei|ao|iu|u[aio]|yu|yi|wu|ng[^aeilors]|^[wyh]ang")
GIVEN_READINGS = 2  # The others are rare, and would multiply the spellings.


@cache
def _readings(character: str) -> tuple[str, ...]:
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")  # They take 40 MB in each process, and names are no phrases.
    from pypinyin import Style, pinyin

    return tuple(pinyin(character, style=Style.NORMAL, heteronym=True)[0])


def _written(characters: str, most: int | None) -> Iterator[tuple[str, ...]]:
    """A keyboard writes ü as v, a passport as yu, and most people as u."""
    choices = (
        dict.fromkeys(reading.replace("v", u) for reading in _readings(one)[:most] for u in ("v", "u", "yu"))
        for one in characters
    )
    return product(*choices)


def _split(name: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each reading, as the surname and the syllables of the given name."""
    for found in _HAN_NAME.findall(name) or _HAN_NAME.findall(name.replace(" ", "")):
        cut = 2 if len(found) == 4 or (len(found) == 3 and _DOUBLE_SURNAME.match(found)) else 1
        for surname, given in product(_written(found[:cut], None), _written(found[cut:], GIVEN_READINGS)):
            yield "".join(surname), given
    surname_first, surname_last = (pattern.fullmatch(name.lower()) for pattern in _IN_PINYIN)
    if surname_first:
        yield surname_first[1], surname_first.groups()[1:]
    if surname_last:
        yield surname_last[3], surname_last.groups()[:2]


def parts_in_pinyin(name: str) -> set[str]:
    return {part for surname, given in _split(name) for part in (surname, "".join(given))}


def spellings_in_pinyin(name: str) -> Iterator[str]:
    for surname, syllables in _split(name):
        joined = "".join(syllables)
        for given in {joined, " ".join(syllables), re.sub(" (?=[aeo])", "'", " ".join(syllables)).replace(" ", "")}:
            yield from (f"{surname} {given}", f"{given} {surname}")
        yield from (surname + joined, joined + surname)


def may_be_english(spelling: str) -> bool:
    """Whether a name in pinyin also spells English, such as "he ran". Only capitals then show that it is a name."""
    if " " in spelling:
        return all(map(_ENGLISH.fullmatch, spelling.split()))
    return len(spelling) < 5 or (len(spelling) < 7 and not _UNLIKE_ENGLISH.search(spelling))
