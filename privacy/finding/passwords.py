"""Tells a password that is a plain word from the words that are said about passwords."""

import re

_COMMON_WORDS = """
    a about above access also always an and any anybody anyone are as ask at available bad below blank by call can
    cannot case change check choose click colleagues complex confidential confirm contact continue create current
    default different do don't due easy eight empty enter everyone false fine follow for forgot forgotten from go good
    hard has have her here hidden him how if important in incorrect invalid is it keep known length letters login long
    longer lost make mandatory max maximum may min minimum missing must my necessary never new no none not now null of
    off ok old older on once one only open optional or others our per personal please private proceed public ready
    reset right safe same secret secure see select send sensitive sent set short should shown simple six somebody
    someone still stolen str string strong ten that the their them there this to too true twelve two type unique
    unknown unlock unsafe update use valid visit was we weak what when will with work wrong yes you your yours
"""
_STATE_WORDS = """
    accepted allowed asked blocked changed changing checked compromised configured correct created deleted disabled
    enabled encrypted entered expired expiring exposed found generated given hashed issued leaked locked mailed masked
    needed printed protected provided read redacted refused rejected removed required reused revoked rotated saved
    shared stored unchanged updated used working written
"""
_SAID_ABOUT_ONE, _STATES = set(_COMMON_WORDS.split()), set(_STATE_WORDS.split())


def may_be_a_password(text: str) -> bool:
    """There is none in "The password is required", or in "Password: at least 12 characters"."""
    first, *rest = (word.strip(".:!?*_()[]<>`") for word in text.lower().split())
    if len(first) < 3 or first in _SAID_ABOUT_ONE or re.fullmatch(r"\d{1,2}(?:[+-]\d{0,2})?", first):
        return False
    return first not in _STATES or (len(rest) > 1 and _SAID_ABOUT_ONE.isdisjoint(rest))
