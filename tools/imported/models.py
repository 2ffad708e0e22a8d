import re
import uuid
from collections.abc import Iterable
from typing import Any

from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from common.fields import OrderedJSONField
from common.translation.fields import MessageJSONField
from tools.imported.definitions import FORM, JSON, MAX_NAME, Definition, Parameter, Place
from tools.models import Connection
from tools.plugin import Mark, Marks


class Kind(models.TextChoices):
    ENDPOINT = "endpoint", "One endpoint"
    OPENAPI = "openapi", "OpenAPI"
    MCP = "mcp", "MCP"


def split(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、]", text)))))


class ImportedTool(models.Model):
    """After any change to it or to its arguments, call `changes.save_version`."""

    connection = models.ForeignKey(
        Connection, models.CASCADE, related_name="imported_tools", verbose_name=_("connection")
    )
    kind = models.CharField("source", max_length=10, choices=Kind, default=Kind.ENDPOINT, editable=False)
    key = models.CharField(max_length=510, blank=True, editable=False)
    imported = OrderedJSONField(default=dict, editable=False)  # The `Definition`, as its source gave it.
    method = models.CharField(
        _("method"),
        max_length=6,
        default="GET",
        choices=[(one, one) for one in ("GET", "POST", "PUT", "PATCH", "DELETE")],
    )
    path = models.CharField(
        _("path"), max_length=500, help_text=_("After the connection's address, such as /orders/{id}.")
    )
    media_type = models.CharField(
        _("body sent as"), max_length=40, choices={JSON: "JSON", FORM: _("Form")}, default=JSON
    )

    name = models.CharField(
        _("name"),
        max_length=MAX_NAME,
        unique=True,
        validators=[RegexValidator(r"\A[A-Za-z0-9_]+\Z", _("Use only letters, digits and underscores."))],
        help_text=_("What the model calls it, such as find_order."),
    )
    title = models.CharField(_("title"), max_length=100, help_text=_("What employees see."))
    does = models.TextField(_("what it does"), max_length=1000)
    use_when = models.CharField(_("use when"), max_length=500, help_text=_("Such as: someone asks where an order is."))
    cannot = models.CharField(_("cannot"), max_length=500, help_text=_("Such as: change or cancel an order."))
    aliases = models.CharField(
        _("aliases"), max_length=500, blank=True, help_text=_("How people ask for it, separated by commas.")
    )
    group = models.CharField(_("group"), max_length=60, blank=True, help_text=_("Left empty, the connection's name."))

    enabled = models.BooleanField(_("enabled"), default=False)
    effect = models.CharField(
        _("effect"),
        max_length=5,
        choices={"write": _("Write"), "read": _("Read")},
        default="write",
        help_text=_("A write needs a card each time. Choose Read only if it changes nothing."),
    )
    idempotent = models.BooleanField(
        _("honours Idempotency-Key"),
        default=False,
        help_text=_("If the system ignores repeated keys, WorkMate can safely resend a write that got no answer."),
    )
    label = models.CharField(
        _("permission label"), max_length=100, blank=True, help_text=_("Left empty, the tool gets a label of its own.")
    )
    domain = models.SlugField(
        _("data domain"), max_length=100, blank=True, db_index=False, help_text=_("Such as sales.")
    )
    sensitive_keys = models.CharField(
        _("sensitive keys"), blank=True, help_text=_("Hidden from roles without a field policy.")
    )
    personal_keys = models.CharField(
        _("personal keys"), blank=True, help_text=_("The model gets placeholders for their values.")
    )
    region_keys = models.CharField(
        _("region keys"),
        blank=True,
        help_text=_("An object with such a key is a row, and is shown only where the domain's grants allow."),
    )
    department_keys = models.CharField(
        _("department keys"), blank=True, help_text=_("Like region keys, but the value is a department's name.")
    )
    owner_keys = models.CharField(
        _("owner keys"), blank=True, help_text=_("Like region keys, but the value is a WorkMate username.")
    )

    notes = MessageJSONField(default=list, editable=False)  # One for each version after the first.
    behaviour = models.JSONField(default=dict, editable=False)  # What the present version does.
    revision = models.UUIDField(default=uuid.uuid4, editable=False)  # New at every change, even of wording.

    class Meta:
        verbose_name = _("imported tool")
        verbose_name_plural = _("imported tools")
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["connection", "key"], condition=~models.Q(key=""), name="imported_once")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def version(self) -> int:
        return len(self.notes) + 1

    @property
    def marks(self) -> Marks | None:
        keys = {mark: split(getattr(self, f"{mark.value}_keys")) for mark in Mark}
        return Marks(self.domain, keys) if self.domain else None

    def was_imported_as(self, definition: Definition) -> bool:
        return Definition.model_validate(self.imported) == definition

    def definition(self, arguments: Iterable["Argument"]) -> Definition:
        """What it calls, with the arguments as the administrator has worded and hidden them."""
        shown = {one.name: one for one in arguments if not one.hidden}
        if self.kind == Kind.ENDPOINT:
            parameters = [one.as_parameter() for one in shown.values()]
            media_type = self.media_type if any(one.place == Place.FIELD for one in parameters) else ""
            key = f"{self.method} {self.path}"
            return Definition(key=key, method=self.method, path=self.path, media_type=media_type, parameters=parameters)
        found = Definition.model_validate(self.imported)
        found.parameters = [one for one in found.parameters if one.name in shown]
        for one in found.parameters:
            one.description = shown[one.name].description
        return found


class Argument(models.Model):
    """For an imported tool, only the description and `hidden` count. The rest is there to be read."""

    class Type(models.TextChoices):
        TEXT = "string", _("Text")
        INTEGER = "integer", _("Whole number")
        NUMBER = "number", _("Number")
        BOOLEAN = "boolean", _("Yes or no")
        DATE = "date", _("Date")
        MOMENT = "date-time", _("Date and time")
        LIST = "array", _("List of texts")

    importedtool = models.ForeignKey(ImportedTool, models.CASCADE, related_name="arguments")
    name = models.CharField(
        _("name"),
        max_length=MAX_NAME,
        validators=[RegexValidator(r"\A[A-Za-z0-9_.-]+\Z", _("Use letters, digits and _ . -"))],
    )
    place = models.CharField(_("goes in"), max_length=10, choices=Place, default=Place.QUERY)
    type = models.CharField(_("type"), max_length=10, choices=Type, default=Type.TEXT)
    choices = models.CharField(_("choices"), max_length=2000, blank=True, help_text=_("Separated by commas."))
    description = models.CharField(_("description"), max_length=600, blank=True)
    required = models.BooleanField(_("required"), default=False)
    hidden = models.BooleanField(_("hidden"), default=False)

    class Meta:
        verbose_name = _("argument")
        verbose_name_plural = _("arguments")
        ordering = ["pk"]
        unique_together = [("importedtool", "name")]

    def __str__(self) -> str:
        flags = [name for name in ("required", "hidden") if getattr(self, name)]
        traits = [self.place, self.choices, *flags, self.description]
        return f"{self.name} ({', '.join(filter(None, traits))})"

    def as_parameter(self) -> Parameter:
        """Raises `ValueError` if a number's choices are not numbers."""
        is_time = self.type in (self.Type.DATE, self.Type.MOMENT)
        shape: dict[str, Any] = {"type": "string", "format": self.type} if is_time else {"type": self.type}
        if self.type == self.Type.LIST:
            shape["items"] = {"type": "string"}
        if choices := split(self.choices):
            read = {"integer": int, "number": float}.get(self.type, str)
            shape.get("items", shape)["enum"] = list(map(read, choices))
        required, place = self.required or self.place == Place.PATH, Place(self.place)
        return Parameter(
            name=self.name, sent_as=self.name, place=place, shape=shape, description=self.description, required=required
        )
