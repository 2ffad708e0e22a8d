import re

from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.parsers.blocks import HIDDEN_TEXT
from tests.knowledge.parsers.pdf_samples import line, read_page

STATES = {"0 g": True, "0 0 1 rg": True, "1 Tr": True, "/F 7 Tf 3 Ts": True, "1 g": False, "3 Tr": False}


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 8)), st.sampled_from(list(STATES)), max_size=30))
def test_wherever_words_stand_each_that_is_shown_is_read_once_and_no_other(words):
    names = {place: f"Area{place[0]}{place[1]}" for place in words}
    content = "".join(line(names[x, y], 50 + 80 * x, 600 - 20 * y, state) for (x, y), state in words.items())
    text, warning = read_page(line("Report", y=700) + content)
    assert sorted(re.findall(r"Area\d\d", text)) == sorted(names[at] for at, state in words.items() if STATES[state])
    assert warning == ("" if all(map(STATES.get, words.values())) else HIDDEN_TEXT)
