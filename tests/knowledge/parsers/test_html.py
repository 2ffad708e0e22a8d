import pytest

from knowledge.parsers import Block, Parsed, parse
from knowledge.parsers.blocks import HIDDEN_TEXT
from tests.knowledge.parsers.samples import texts


def test_scripts_and_navigation_go_and_content_stays():
    page = """<title>Leave</title><style>p {}</style><a href="#main">Skip to content</a>
    <header><a href="/">Home</a></header><nav>Menu</nav><ul><li><a href="#a">Contents</a></ul>
    <form><header><h1>Annual leave<a href="#a">¶</a></h1></header><p>Twenty <script>x()</script>days.</p></form>
    <aside>Ask first.</aside><footer>Approved in May.</footer></body></html>Postscript"""
    assert texts(page, "a.html") == ["Annual leave", "Twenty days.", "Ask first.", "Approved in May.", "Postscript"]
    assert parse(page.encode(), "a.html").title == "Leave"


def test_an_unclosed_nav_does_not_take_the_page_with_it():
    assert "Content" in texts("<nav>Menu<main>Content</main>", "a.html")


def test_merged_cells_count_for_each_row_and_column():
    page = """<table><caption>Rates</caption><tr><th>City<th colspan=2>Rate
    <tr><td rowspan=2>Paris<td>1<td>2<tr><td>3<td>4</table>"""
    assert texts(page, "a.html") == [
        "Rates",
        "| City | Rate | Rate |\n| --- | --- | --- |\n| Paris | 1 | 2 |\n| Paris | 3 | 4 |",
    ]


def test_a_table_used_for_layout_gives_its_content():
    page = "<table><tr><td><h1>News</h1><td><table><tr><td>a<td>b<tr><td>1<td>2</table></table>"
    assert texts(page, "a.html") == ["News", "| a | b |\n| --- | --- |\n| 1 | 2 |"]


def test_inline_markup_keeps_its_meaning():
    page = "<p>un<b>usual</b> <del>$5</del> 10<sup>3</sup><br>next<span><div>inside</div></span>after"
    assert texts(page, "a.html") == ["unusual ~~$5~~ 10³\nnext", "inside", "after"]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("10<sup>-3</sup> CO<sub>2</sub> 1<sup>st</sup> V<sub>max</sub>", "10⁻³ CO₂ 1st V_(max)"),
        ("<style>.c1{vertical-align:super}</style>EUR 250<span class=c1>1</span>", "EUR 250¹"),
        ("<p style='text-decoration: line-through'>Free parking</p>", "~~Free parking~~"),
        ("5 <span style='font-family:Symbol'>m</span>m", "5 µm"),
        ("<input type=checkbox checked>Signed <input type=radio>Paid", "☒ Signed ☐ Paid"),
        ("Risk <select><option>Low<option selected>High</select> by <input value=Ana>", "Risk High by Ana"),
        ("<input type=hidden value=token><input type=password value=sunshine>Sign in", "Sign in"),
        ("<ol type=a start=2><li>Notice<li>Fees</ol>", "b. Notice\nc. Fees"),
        ("<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>", "(1)/(x²)"),
        ("<svg><title>Icon</title><text>Approve</text><text>Pay</text></svg>", "Approve Pay"),
    ],
)
def test_what_a_page_shows_keeps_its_meaning(page, text):
    assert texts(page, "a.html") == [text]


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>Secret</p>",
        "<div style='DISPLAY: none'><p>Secret</div>",
        "<span style='font-size:0px'>Secret</span>",
        "<style>p.x, .y {color:red; display:none}</style><p class=x>Secret</p>",
    ],
)
def test_hidden_text_stays_out_and_the_warning_says_so(hidden):
    parsed = parse(f"<body>{hidden}<p>Shown".encode(), "a.html")
    assert (parsed.markdown(), parsed.warning) == ("Shown", HIDDEN_TEXT)


@pytest.mark.parametrize(
    "page",
    [
        "<button aria-controls=a></button><p id=a hidden>Answer",
        "<style>@media print {.a {display:none}}</style><p class=a>Answer",
        "<style>.a {display:none}</style><script>fold()</script><p class=a>Answer",
        "<div style='font-size:0'><p style='font-size:14px'>Answer</div>",
    ],
)
def test_text_that_a_reader_can_open_is_not_hidden(page):
    assert parse(page.encode(), "a.html") == Parsed("", [Block("text", "Answer")])


def test_a_header_of_two_rows_becomes_one():
    page = """<table><thead><tr><td rowspan=2>City<td colspan=2>Rate<tr><td>Day<td>Night</thead>
    <tr><td>Paris<td>low<td>high</table>"""
    assert texts(page, "a.html")[0].startswith("| City | Rate / Day | Rate / Night |")
