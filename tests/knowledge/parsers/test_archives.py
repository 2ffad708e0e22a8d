from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.parsers import containers, parse
from tests.knowledge.parsers.samples import read_or_refused, refusal, texts, workbook


def zipped(files):
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_each_file_stands_under_its_path_and_one_that_is_not_read_is_named():
    files = {"hr/leave.md": "# Leave\n\n20 days.", "costs.xlsx": workbook(["Total", 7]), "plan.dwg": "AC10"}
    parsed = parse(zipped(files | {"__MACOSX/._leave.md": "\0", "old.zip": zipped({"a.txt": "Inner"})}), "a.zip")
    assert parsed.markdown().startswith("# hr/leave.md\n\n## Leave\n\n20 days.\n\n# costs.xlsx\n\n## Sheet\n\nTotal 7")
    assert parsed.markdown().endswith("# old.zip\n\n## a.txt\n\nInner")
    assert (parsed.warning.startswith("plan.dwg: Not read. .dwg files"), "MACOSX" in str(parsed)) == (True, False)


def test_names_in_the_code_page_of_a_chinese_windows_are_read():
    name = "员工手册.txt".encode("gbk")
    assert texts(zipped({"x" * len(name): "Text"}).replace(b"x" * len(name), name), "a.zip") == ["员工手册.txt", "Text"]


def test_archives_within_an_archive_share_its_limits(monkeypatch):
    monkeypatch.setattr(containers, "MAX_CONTAINED_BYTES", 10_000)
    monkeypatch.setattr(containers, "MAX_CONTAINED_FILES", 9)
    large, many = zipped({"a.txt": "a " * 3000}), zipped({f"{number}.txt": "a" for number in range(4)})
    assert "unpacks to more" in refusal(zipped({"1.zip": large, "2.zip": large}), "a.zip")
    assert "more than 9 files" in refusal(zipped({"1.zip": many, "2.zip": many}), "a.zip")
    assert texts(zipped({"1.zip": many}), "a.zip")[-1] == "a"


def test_what_is_nested_too_deeply_is_named():
    data = zipped({"a.txt": "Deep"})
    for _ in range(6):
        data = zipped({"a.zip": data})
    parsed = parse(data, "a.zip")
    assert ("nested too deeply" in parsed.warning, "Deep" in parsed.markdown()) == (True, False)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=6))
def test_a_damaged_archive_is_read_or_refused(place, noise):
    read_or_refused(zipped({"a.txt": "One", "b.csv": "a,b\n1,2"}), "a.zip", place, noise)
