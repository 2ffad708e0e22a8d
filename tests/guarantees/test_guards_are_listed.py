from pathlib import Path

import yaml

HERE = Path(__file__).parent
GUARDS = yaml.safe_load((HERE / "guards.yaml").read_text(encoding="utf-8"))


def test_each_listed_guard_and_its_test_can_still_be_found():
    def is_found(guard):
        file, _, test = guard["test"].partition("::")
        source, tests = (path.read_text(encoding="utf-8") for path in (HERE.parents[1] / guard["file"], HERE / file))
        return source.count(guard["old"]) == 1 and f"def {test.partition('[')[0]}" in tests

    assert [guard["name"] for guard in GUARDS if not is_found(guard)] == []
