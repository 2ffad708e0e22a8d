"""Only citation marks are checked, renumbered, linked or removed. Other numbers in brackets stay as written."""

import pytest

from agents.grounding.citations import Source, cited_in, left_unmoved, renumbered, without_invented
from agents.runtime.runners.wording import quoted
from chat.rendering.markdown import AllowedLinks, render
from chat.rendering.partial_answer import answer_html
from tests.support.fake_model import call, say

NOT_MARKS = [
    "Use rows[N] here, x[N], rows[N].name or self.rows[N].",
    "Use row_2[N], données[N] and self.rows[N][N].",
    "Use grid[0][N], grid[i][N], grid[N, N] and table['a'][N].",
    "Use text.split(',')[N] or max(len(a), b)[N].",
    'Set x = [N], y=[N, N] and {"ids": [N]}.',
    "It gives [[N, N], [N]].",
    "Use `a [N]` or ``b ` [N]`` or `c\n[N]`.",
    "```\nx [N]\n```",
    "````\n```\nx [N]\n```\n````",
    "~~~python\nx [N]\n~~~",
    "Like so:\n\n    x [N]",
    "- In a list:\n\n  ```\n  x [N]\n  ```",
    "> ~~~\n> x [N]",
    "See [N](https://a.example/) and [part [N] of it](https://a.example/ 'A [N]').",
    "See [it](https://a.example/[N]), <https://a.example/[N]> and https://a.example/?q=[N]",
    "See [the page][N] or [N].\n\n[N]: https://a.example/",
    "See [N][page].\n\n[page]: https://a.example/",
    r"Escaped: \[N] and \[N\].",
    "Agent [00N].",
]
MARKS = [
    "You get 15 days [N].",
    "You get 15 days.[N]",
    "年假为15天[N]。",
    "The limit is 5,000[N].",
    "It is in SO-204101[N].",
    "It is **15 days**[N] (or so)[N].",
    "Use `rows[3]` [N] and rows[3] [N].",
    "A lone ` mark.\n\nThen [N] and another ` one.",
    "Type ``` to start code [N].",
    "```\nx\n```\nAfter it [N].",
    "- One\n\n    two [N]",
    "| a |\n|---|\n| b [N] |",
    "See [it](https://a.example/) [N](in the annex).",
]


def html_of(text, sources):
    return answer_html(text, AllowedLinks(tuple(f"/source/{number}/" for number in range(1, sources + 1))))


@pytest.mark.parametrize("text", NOT_MARKS)
@pytest.mark.parametrize("sources", [0, 3])
def test_code_indexes_data_and_links_are_left_alone(text, sources):
    text = text.replace("N", "3")
    assert (without_invented(text, sources), renumbered(text, {3: 1}), cited_in(text, 3)) == ((text, 0), text, set())
    assert html_of(text, sources) == render(text)


@pytest.mark.parametrize("text", MARKS)
def test_a_mark_is_found_wherever_prose_has_one(text):
    cited, count = text.replace("N]", "2]"), text.count("N]")
    assert (cited_in(cited, 2), renumbered(cited, {2: 1})) == ({2}, text.replace("N]", "1]"))
    assert without_invented(cited, 1) == (text.replace(" [N]", "").replace("[N]", ""), count)
    assert html_of(cited, 2).count('class="citation" href="/source/2/"') == count


@pytest.mark.parametrize(
    ("written", "kept"), [("days [9][1]", "days [1]"), ("days【1】【2】", "days [1][2]"), ("天【1，2】", "天[1][2]")]
)
def test_a_mark_that_is_kept_does_not_become_an_index(written, kept):
    assert without_invented(written, 2)[0] == kept
    assert without_invented(kept, 2) == (kept, 0)


@pytest.mark.parametrize(
    "text",
    ["It is 20 days[2].", "- 20 days[1][2]\n- more", "**20 days[2]**, or so", "| a |\n|-|\n| days[2] |", "按照OA[2]。"],
)
def test_a_mark_joined_to_the_last_word_of_a_clause_cites_a_source_that_exists_and_is_never_changed(text):
    assert (max(cited_in(text, 2)), html_of(text, 2).count('href="/source/2/"')) == (2, 1)
    assert (cited_in(text, 1), html_of(text, 1)) == (set(), render(text))
    assert without_invented(text, 0) == without_invented(text, 2) == (text, 0)
    assert (renumbered(text, {1: 1, 2: 5}), left_unmoved(text, {1: 1, 2: 5})) == (text, {"[2]": "[5]"})


def test_an_index_reaches_the_page_and_the_next_turn_as_written(live, model, page_of):
    answer = "Use rows[3] or rows[1] [1]. Use rows[3]."
    script, intern = model.script(call("search_tickets"), say(answer)), live.api("intern")
    task = intern.ask(script.marker)
    assert (task["answer"], task["notice"], len(script.requests)) == (answer, "", 2)
    page = page_of("intern", f"/c/{task['conversation']}/")
    assert "rows[3] or rows[1]" in page.locator(".turn").inner_text()
    assert page.locator("a.citation").count() == 1
    intern.ask(script.marker, conversation=task["conversation"])
    assert "Use rows[3] or rows[1]. Use rows[3]." in script.sent


def test_a_quoted_document_keeps_its_own_brackets_and_they_cite_nothing():
    text = "See [1], 【2】 and [9]. Use rows[3] or `x [1]`.\n\n[1]: https://a.example/"
    answer = quoted(Source(1, "Notes 【2】", "notes.md", text))
    shown = html_of(answer, 2)
    assert (cited_in(answer, 2), shown.count("<a "), "Notes 【2】" in shown) == ({1}, 1, True)
    assert "See [1], 【2】 and [9]. Use rows[3] or <code>x [1]</code>." in shown
    assert "[1]: https://a.example/" in shown
