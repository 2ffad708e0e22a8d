"""Checks the parsers against a folder of files: python -m benchmarks.documents FOLDER

The folder's expected.json maps each file's name to any of these keys:
  contains   phrases that must be read, compared after collapsing whitespace
  absent     phrases that must not be read
  refused    why the file must be refused; the wording is not compared
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from knowledge.parsers import Unreadable, parse
from knowledge.parsers.formatting.strings import one_line


def failures(path: Path, expected: dict[str, Any]) -> list[str]:
    try:
        parsed = parse(path.read_bytes(), path.name)
    except Unreadable as error:
        return [] if "refused" in expected else [f"refused: {error}"]
    except OSError as error:
        return [f"not opened: {error.strerror}"]
    if "refused" in expected:
        return [f"read, but should be refused: {expected['refused']}"]
    text = one_line(f"{parsed.title} {parsed.markdown()}")
    missing = [f"lacks {phrase!r}" for phrase in expected.get("contains", []) if one_line(phrase) not in text]
    return missing + [f"has {phrase!r}" for phrase in expected.get("absent", []) if one_line(phrase) in text]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not (folder / "expected.json").is_file():
        parser.error(f"{folder} has no expected.json")
    files = json.loads((folder / "expected.json").read_bytes())
    passed = 0
    for name, expected in files.items():
        found = failures(folder / name, expected)
        passed += not found
        for failure in found:
            print(f"{name}: {failure}")
    print(f"{passed} of {len(files)} files as expected")
    return int(passed < len(files))


if __name__ == "__main__":
    sys.exit(main())
