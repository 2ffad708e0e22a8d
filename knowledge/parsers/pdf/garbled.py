"""Finds fonts whose text, when copied, is not what the page shows."""

import re
import unicodedata
from collections import defaultdict

from knowledge.parsers.pdf.words import Characters, Word

_NO_CHARACTER = re.compile("[\x00\x01\x03-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_RARE_SIGN = re.compile(r"[!\"#$%&'*+;<=>?@\\^`¡-¿]")
_NOT_LETTERS = re.compile("[^a-z]+")
_SAMPLE_WORDS = 80
_MIN_LENGTH = 40


def doubtful_fonts(words: list[Word], characters: Characters) -> set[str]:
    """Code and part numbers can look garbled too, so OCR has the last word."""
    by_font = defaultdict(list)
    for word in words:
        # Icons and mathematical signs stand alone.
        if len(word.text) > 2:
            by_font[word.font].append(word)
    most = max(map(len, by_font.values()), default=0)
    return {font for font, own in by_font.items() if _looks_garbled(own[:_SAMPLE_WORDS], len(own) == most, characters)}


def _looks_garbled(words: list[Word], is_main_font: bool, characters: Characters) -> bool:
    text = "".join({word.text for word in words})
    if len(text) < 8:
        return False
    if len(_NO_CHARACTER.findall(text)) > 0.3 * len(text):
        return True
    letters = _NOT_LETTERS.sub("", unicodedata.normalize("NFD", text.lower()))
    # Every language in Latin letters has more vowels than this. Letters that were swapped for others have fewer.
    lacks_vowels = sum(map(letters.count, "aeiouy")) < 0.25 * len(letters)
    has_rare_signs = len(_RARE_SIGN.findall(text)) > 0.3 * len(text)
    if all(characters.is_unmapped(word.start) for word in words[:5]):
        return lacks_vowels or has_rare_signs or len(letters) < len(text) / 2
    if not is_main_font or words[0].monospaced or len(text) < _MIN_LENGTH:
        return False
    return has_rare_signs or (lacks_vowels and len(letters) > 0.6 * len(text))


def agree(typed: str, recognised: str) -> bool:
    """Whether OCR found about what the file says."""
    ours, theirs = ("".join(text.lower().split()) for text in (typed, recognised))
    triples = [ours[index : index + 3] for index in range(len(ours) - 2)]
    return 2 * sum(triple in theirs for triple in triples) > len(triples)
