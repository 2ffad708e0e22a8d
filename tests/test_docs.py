import re
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.paths import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")])
# Not `locale`, since the home folder has one too.
SOURCE_FOLDERS = (
    "agents|audit|benchmarks|chat|common|demo|docker|docs|insights|knowledge|permissions|privacy|static|templates|tests"
    "|tools|workmate"
)
# A file, or a folder within a top-level one. A top-level name alone may be an address of the API, as `tools/` is.
SOURCE_PATH = re.compile(rf"(?<![\w/.~-])(?:{SOURCE_FOLDERS})/[\w./-]*[\w/]")
BENCHMARK = re.compile(r"-m benchmarks\.(\w+)")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def blocks_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def tokens_of(page):
    return [token for block in blocks_of(page) for token in (block, *(block.children or ()))]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    blocks = blocks_of(page)
    headings = [blocks[place + 1] for place, block in enumerate(blocks) if block.type == "heading_open"]
    titles = ["".join(token.content for token in heading.children) for heading in headings]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links_of(page):
    """Each relative link or image, as the file and the anchor that it names."""
    addresses = [token.attrGet("href") or token.attrGet("src") for token in tokens_of(page)]
    relative = [address for address in map(urlsplit, filter(None, addresses)) if not address.scheme]
    return [((page.parent / unquote(one.path or page.name)).resolve(), unquote(one.fragment)) for one in relative]


@each_page
def test_every_link_anchor_and_image_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]
    assert broken == []


@each_page
def test_every_source_path_exists(page):
    code = "\n".join(token.content for token in tokens_of(page) if token.type in ("code_inline", "fence"))
    paths = [*SOURCE_PATH.findall(code), *(f"benchmarks/{name}.py" for name in BENCHMARK.findall(code))]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {index, *(file for file, _ in links_of(index))}
    assert [page for page in ROOT.glob("docs/**/*.md") if page not in listed] == []


def test_the_example_plugin_passes_its_own_tests(tmp_path):
    blocks = blocks_of(ROOT / "docs/developer/writing-a-tool.md")
    *plugin, tests = [block.content for block in blocks if block.info == "python"]
    (tmp_path / "billing_tools.py").write_text("\n".join(plugin), encoding="utf-8")
    (tmp_path / "test_billing_tools.py").write_text(tests, encoding="utf-8")
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
