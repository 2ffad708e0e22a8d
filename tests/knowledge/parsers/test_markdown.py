import pytest

from knowledge.parsers import Block, parse
from tests.knowledge.parsers.samples import texts

PAGE = "---\ntitle: Leave\n---\n"


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("---\ntitle: Leave &amp; <em>pay</em>\n---\n# Other", "Leave & pay"),
        ("---\ntitle: 2024\n---\nText", "2024"),
        ("---\ntitle: Travel: a guide\n---\nText", "Travel: a guide"),
        ("# Leave\n\nText", "Leave"),
        ("## Details\n\n# Appendix", ""),
    ],
)
def test_the_title_comes_from_front_matter_or_the_top_heading(source, title):
    assert parse(source.encode(), "a.md").title == title


def test_text_between_two_rules_is_not_front_matter():
    assert texts("---\nJust a sentence.\n\n---\nMore.", "a.md") == ["Just a sentence.", "More."]


def test_each_kind_of_block_is_kept():
    source = "## Steps {#steps}\n\n3. a\n   - b\n4. c\n\n> Quote\n\n|x|y|\n|-|-|\n|1\\|2|3|\n\n```sh\nls\n\n  pwd\n```"
    assert parse(source.encode(), "a.md").blocks == [
        Block("heading", "Steps", 2),
        Block("text", "3. a\n   - b\n4. c"),
        Block("text", "> Quote"),
        Block("table", "| x | y |\n| --- | --- |\n| 1\\|2 | 3 |"),
        Block("text", "```sh\nls\n\n  pwd\n```"),
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Wrapped\nlines", "Wrapped lines"),
        ("出差前\n请申请", "出差前请申请"),
        (r"snake\_case costs \$5 \- *net*", "snake_case costs $5 - net"),
        ("![A chart](data:image/png;base64,AAAA) ![](logo.svg)", "A chart"),
        ("See [the form][f].\n\n[f]: https://example.com/f", "See [the form](https://example.com/f)."),
        ("Sign as <your name> in List<String>", "Sign as <your name> in List<String>"),
        ("Kept<!-- a\nnote --> text", "Kept text"),
        ('Read [the policy]({% page "/leave/" %}).', "Read the policy."),
        ('Read [it][p].\n\n[p]: {% page "/leave/" %}', "Read it."),
        ('Ask in {% channel "travel" %}.', "Ask in travel."),
        ('{% image "img/a.png" "The form" %}{% image "img/b.png" %}', "The form"),
        ('{% if a %}Shown{% endif %}{% include "x" %}{{ site.url }}', "Shown"),
        ("Kept{% comment %}\n```\nold\n```\n{% endcomment %}", "Kept"),
        ("{% raw %}Type {{ name }}{% endraw %}", "Type {{ name }}"),
        ("Use `{% if x %}` and `<!-- c -->`", "Use `{% if x %}` and `<!-- c -->`"),
        ("```\n{% if x %}{{ y }}<!-- c -->\n```", "```\n{% if x %}{{ y }}<!-- c -->\n```"),
        ("    {{ indented }}", "```\n{{ indented }}\n```"),
    ],
)
def test_a_page_reads_as_its_visitors_see_it(source, expected):
    assert texts(PAGE + source, "a.md") == [expected]


def test_a_blank_to_fill_in_stays_outside_a_site():
    assert texts("Dear {{name}},", "a.md") == ["Dear {{name}},"]
