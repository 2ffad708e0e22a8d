"""What administrators and employees tell the agent."""

import uuid
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from permissions.environments import EnvironmentBound
from permissions.models import Department, User
from permissions.rights import Guarded

PROMPT_TOKENS = 24_000
_RESERVED = {"model", "messages", "input", "instructions", "tools", "stream", "stream_options", "store", "include"}


def validate_parameters(parameters: object) -> None:
    if not isinstance(parameters, dict):
        raise ValidationError(_('Enter a JSON object, such as {"reasoning": {"effort": "low"}}.'))
    if taken := sorted(_RESERVED & parameters.keys()):
        raise ValidationError(_("WorkMate sets these itself: %s.") % ", ".join(taken))


def _price(label: StrOrPromise) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(label, default=0, max_digits=10, decimal_places=4, validators=[MinValueValidator(0)])


class ModelProfile(EnvironmentBound):
    ADDRESS_FIELDS = ("base_url",)

    class Protocol(models.TextChoices):
        RESPONSES = "responses"
        CHAT = "chat-completions", "Chat Completions"

    name = models.CharField(_("name"), max_length=60, unique=True)
    base_url = models.CharField(
        _("address"),
        max_length=500,
        help_text=_("Such as https://api.openai.com/v1 or http://localhost:11434/v1."),
        validators=[
            RegexValidator(r"^https?://[^\s/@]+(/\S*)?\Z", _("Enter an http or https address without a login."))
        ],
    )
    model = models.CharField(
        _("model"), max_length=200, blank=True, help_text=_("You can leave it empty if the server has only one model.")
    )
    protocol = models.CharField(
        _("protocol"),
        max_length=20,
        choices=Protocol,
        blank=True,
        help_text=_("Left empty, OpenAI gets Responses and other servers get Chat Completions."),
    )
    is_default = models.BooleanField(
        _("default"), default=False, help_text=_("Used for everyone whose department has no model of its own.")
    )
    departments = models.ManyToManyField(
        Department,
        blank=True,
        related_name="+",
        verbose_name=_("departments"),
        help_text=_("These departments, and those below them, use this model."),
    )
    fallback = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("fallback"),
        help_text=_("The model to use when this one fails."),
    )
    at_once = models.PositiveSmallIntegerField(
        _("requests at once"), default=0, help_text=_("Across all workers. Further tasks wait. 0 means no limit.")
    )
    prompt_tokens = models.PositiveIntegerField(
        _("prompt budget"),
        default=PROMPT_TOKENS,
        validators=[MinValueValidator(4000)],
        help_text=_("In tokens. Keep it below the model's context length, with room for the answer."),
    )
    input_price = _price(_("price of a million input tokens"))
    output_price = _price(_("price of a million output tokens"))
    parameters = models.JSONField(
        _("parameters"),
        default=dict,
        blank=True,
        validators=[validate_parameters],
        help_text=_("Added to each request, as JSON."),
    )

    class Meta:
        verbose_name = _("model profile")
        verbose_name_plural = _("model profiles")
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"],
                condition=models.Q(is_default=True),
                name="one_default_model",
                violation_error_message=_("Another profile is already the default."),
            )
        ]

    def __str__(self) -> str:
        return self.name


class Route(models.Model):
    """Where employees are sent with what WorkMate cannot do for them."""

    topic = models.CharField(
        _("topic"),
        max_length=200,
        blank=True,
        unique=True,
        help_text=_("Such as “pay, tax, 工资”. Left empty, everything else."),
    )
    advice = models.CharField(_("advice"), max_length=400, help_text=_("Such as “Ask HR at extension 210.”"))

    class Meta:
        ordering = ["-topic"]
        verbose_name = _("route for unsupported requests")
        verbose_name_plural = _("routes for unsupported requests")

    def __str__(self) -> str:
        return self.topic or gettext("Everything else")


class Preferences(Guarded["Preference"]):
    def grants(self, user: User) -> models.Q:
        return models.Q(user=user)


class Preference(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="preferences")
    text = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Preferences.as_manager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return str(self.pk)


class Specialist(models.Model):
    name = models.SlugField(_("name"), max_length=40, unique=True)
    good_for = models.CharField(
        _("good for"),
        max_length=200,
        help_text=_("The model reads this to decide which specialist gets a piece of work."),
    )
    instructions = models.TextField(_("instructions"), max_length=4000)
    tools = models.JSONField(
        default=list, blank=True, help_text="Tools and groups. It gets only those that the employee has too."
    )
    may_write = models.BooleanField(_("may write"), default=False, help_text=_("Each write still waits for a card."))
    collections = models.ManyToManyField(
        "knowledge.Collection",
        blank=True,
        related_name="+",
        verbose_name=_("collections"),
        help_text=_("Left empty, all that the employee may read."),
    )
    # Deleting its last collection must not open all of them.
    keeps_to_collections = models.BooleanField(default=False, editable=False)
    enabled = models.BooleanField(_("enabled"), default=True)

    class Meta:
        verbose_name = _("specialist")
        verbose_name_plural = _("specialists")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
