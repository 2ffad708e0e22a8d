"""What a chain must be like to run, whether it comes from admin or from a file."""

from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError as SchemaError

from agents.automation.chains.tools import fields_of
from agents.automation.playbooks import yaml_files
from agents.automation.playbooks.definitions import check_call, input_values, require_names
from agents.automation.playbooks.expressions import DAY_NAMES, paths_in
from agents.models import Chain, ChainStep
from agents.runtime.errors import StepFailed
from common.translation.messages import from_pydantic
from common.translation.sentences import translated
from tools.catalogue.registry import Offer, all_tools
from tools.plugin import ToolError

RESERVED_NAMES = {"request", "requester", "replaces", *DAY_NAMES}


def check_fields(text: str) -> None:
    try:
        fields = fields_of(text)
        input_values([one for one in fields if one.default is not None], {}, {}, ZoneInfo("UTC"))
    except SchemaError as error:
        first = error.errors()[0]
        raise ValidationError(f"{'.'.join(map(str, first['loc']))}: {translated(from_pydantic(first))}") from None
    except ToolError as error:
        raise ValidationError(translated(str(error))) from None
    names = [one.name for one in fields]
    if len(set(names) - RESERVED_NAMES) < len(names):
        raise ValidationError(
            _("Each field needs its own name. It cannot be request, requester or the name of a day, such as today.")
        )


def check_steps(chain: Chain, steps: list[ChainStep]) -> None:
    fields = {one.name: one for one in fields_of(chain.fields)}
    offers = {name: Offer(tool) for name, tool in all_tools().items()}
    if not steps:
        raise ValidationError(_("A chain needs a step."))
    for step in steps:
        made = {f"stage_{one.stage}" for one in steps if one.stage < step.stage and one.tool}
        try:
            if step.above is not None and ("amount" not in fields or fields["amount"].type != "number"):
                raise StepFailed(gettext("a limit needs a field named amount, of the type number."))
            arguments = yaml_files.load(step.arguments) or {}
            if not isinstance(arguments, dict):
                raise StepFailed(gettext("write the arguments as lines of name: value."))
            if any("." in path for path in paths_in(arguments)):
                raise StepFailed(gettext("a placeholder here is a plain name."))
            require_names(paths_in(arguments), {*fields, *made, *RESERVED_NAMES} - {"replaces"})
            if step.tool:
                check_call(step.tool, arguments, offers)
        except StepFailed as error:
            raise ValidationError(f"{step.name}: {translated(str(error))}") from None
