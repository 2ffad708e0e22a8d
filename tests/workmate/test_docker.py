"""What can be held without a Docker engine."""

import re

import pytest
import yaml
from django.core.management import get_commands, load_command_class

from tests.support.paths import ROOT


def services():
    for path in sorted(ROOT.glob("docker/compose*.yaml")):
        for name, service in yaml.safe_load(path.read_text().replace("!override", ""))["services"].items():
            yield pytest.param(name, service, id=f"{path.name} {name}")


@pytest.mark.parametrize(("name", "service"), list(services()))
def test_each_service_runs_a_real_command_and_only_the_proxy_has_a_port(name, service):
    assert ("ports" in service) == (name == "proxy")
    if service.get("image", "workmate") != "workmate":
        assert "healthcheck" in service
        return
    command, *arguments = service["command"]
    load_command_class(get_commands()[command], command).create_parser("workmate", command).parse_args(arguments)
    read = (ROOT / "workmate/settings.py").read_text()
    assert [one for one in service["environment"] if one.startswith("WORKMATE_") and f'"{one}"' not in read] == []


def test_the_image_does_not_run_as_root():
    assert re.findall(r"^USER (.*)", (ROOT / "docker/Dockerfile").read_text(), re.M) == ["10001"]
