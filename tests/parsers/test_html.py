from knowledge.parsers import parse
from tests.parsers.samples import texts


def test_scripts_and_navigation_go_and_content_stays():
    page = """<title>Leave</title><style>p {}</style><a href="#main">Skip to content</a>
    <header><a href="/">Home</a></header><nav>Menu</nav><ul><li><a href="#a">Contents</a></ul>
    <form><header><h1>Annual leave<a href="#a">¶</a></h1></header><p>Twenty <script>x()</script>days.</p></form>
    <aside>Ask first.</aside><footer>Approved in May.</footer></body></html>Postscript"""
    assert texts(page, "a.html") == ["Annual leave", "Twenty days.", "Ask first.", "Approved in May.", "Postscript"]
    assert parse(page.encode(), "a.html").title == "Leave"


def test_an_unclosed_nav_does_not_take_the_page_with_it():
    assert "Content" in texts("<nav>Menu<main>Content</main>", "a.html")


def test_merged_cells_keep_the_columns_aligned():
    page = """<table><caption>Rates</caption><tr><th>City<th colspan=2>Rate
    <tr><td rowspan=2>Paris<td>1<td>2<tr><td>3<td>4</table>"""
    assert texts(page, "a.html") == [
        "Rates",
        "| City | Rate |  |\n| --- | --- | --- |\n| Paris | 1 | 2 |\n|  | 3 | 4 |",
    ]


def test_a_table_used_for_layout_gives_its_content():
    page = "<table><tr><td><h1>News</h1><td><table><tr><td>a<td>b<tr><td>1<td>2</table></table>"
    assert texts(page, "a.html") == ["News", "| a | b |\n| --- | --- |\n| 1 | 2 |"]


def test_inline_markup_keeps_its_meaning():
    page = "<p>un<b>usual</b> <del>$5</del> 10<sup>3</sup><br>next<span><div>inside</div></span>after"
    assert texts(page, "a.html") == ["unusual ~~$5~~ 10^3\nnext", "inside", "after"]
