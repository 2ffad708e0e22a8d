import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def converted(tmp_path_factory):
    """Has LibreOffice open a file and save it in another format, as a person's own program would."""
    if not (program := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed.")
    profile = tmp_path_factory.mktemp("libreoffice")

    def convert(content, suffix, target):
        source = tmp_path_factory.mktemp("source") / f"file.{suffix}"
        source.write_bytes(content.encode() if isinstance(content, str) else content)
        folder = tmp_path_factory.mktemp("converted")
        options = ["--headless", f"-env:UserInstallation={profile.as_uri()}", "--convert-to", target]
        subprocess.run([program, *options, "--outdir", folder, source], check=True, capture_output=True, timeout=180)
        return (folder / f"file.{target.partition(':')[0]}").read_bytes()

    return convert
