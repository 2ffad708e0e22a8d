import subprocess
import sys


def run(*arguments, folder):
    return subprocess.run([sys.executable, "-m", *arguments], cwd=folder, capture_output=True, text=True, timeout=120)


def test_the_scaffold_passes_its_own_tests_and_is_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.delenv("WORKMATE_TOOL_MODULES")
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    assert run("workmate", "newtool", "billing", folder=tmp_path).returncode == 0
    assert "2 passed" in run("pytest", "-q", folder=tmp_path).stdout
    assert run("workmate", "newtool", "billing", folder=tmp_path).returncode == 1

    plugin = tmp_path / "billing_tools.py"
    plugin.write_text(plugin.read_text().replace("version=1", "version=2"))
    monkeypatch.setenv("WORKMATE_TOOL_MODULES", "billing_tools")
    assert "search_billing needs a change note" in run("workmate", "check", folder=tmp_path).stderr
