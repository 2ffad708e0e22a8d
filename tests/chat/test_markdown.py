import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chat.rendering.markdown import AllowedLinks, blocks, render
from chat.rendering.partial_answer import PartialAnswer

PIECES = [
    "word ",
    "中文",
    "\n",
    "\n\n",
    "- ",
    "1",
    ". ",
    "**",
    "`",
    "```\n",
    "| a | b |\n",
    "|---|---|\n",
    "# ",
    "> ",
    "[1]",
]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**注意：**内容", "<strong>注意：</strong>内容"),
        ("见**“报销制度”**第二条", "见<strong>“报销制度”</strong>第二条"),
        ("上涨**5%**以上，*（含税）*计", "上涨<strong>5%</strong>以上，<em>（含税）</em>计"),
        ("单价 * 数量 * 折扣", "单价 * 数量 * 折扣"),
        ("**Note:** text and a_b_c", "<strong>Note:</strong> text and a_b_c"),
    ],
)
def test_emphasis_beside_chinese_punctuation(text, html):
    assert render(text) == f"<p>{html}</p>\n"


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_text_that_is_patched_in_piece_by_piece_ends_as_the_whole_would(pieces):
    allowed_links = AllowedLinks(("/source/1/",))
    partial_answer, shown = PartialAnswer("", allowed_links), []
    for piece in pieces:
        partial_answer.text += piece
        fresh = [html for _, html in blocks(partial_answer.text, allowed_links)]
        patch = partial_answer.patch()
        assert patch["blocks"] == "".join(fresh)
        shown[patch["keep"] :] = fresh
    assert "".join(shown) == render("".join(pieces), allowed_links)


def test_finished_blocks_are_not_sent_again():
    partial_answer = PartialAnswer("A paragraph.\n\n" * 500, AllowedLinks())
    partial_answer.patch()
    partial_answer.text += "More"
    assert partial_answer.patch() == {"keep": 498, "blocks": "<p>A paragraph.</p>\n" * 2 + "<p>More</p>\n"}
