"""What administrators and employees tell the agent."""

import uuid
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from permissions.environments import OfOneEnvironment
from permissions.models import Department, User
from permissions.rights import Guarded

PROMPT_TOKENS = 24_000
_OUR_PARAMETERS = {
    "model",
    "messages",
    "input",
    "instructions",
    "tools",
    "stream",
    "stream_options",
    "store",
    "include",
}


def validate_parameters(parameters: object) -> None:
    if not isinstance(parameters, dict):
        raise ValidationError(_('Enter a JSON object, such as {"reasoning": {"effort": "low"}}.'))
    if taken := sorted(_OUR_PARAMETERS & parameters.keys()):
        raise ValidationError(_("WorkMate sets these itself: %s.") % ", ".join(taken))


def _price(name: str) -> "models.DecimalField[Decimal, Decimal]":
    label = f"price of a million {name} tokens"
    return models.DecimalField(label, default=0, max_digits=10, decimal_places=4, validators=[MinValueValidator(0)])


class ModelProfile(OfOneEnvironment):
    ADDRESS_FIELDS = ("base_url",)

    class Protocol(models.TextChoices):
        RESPONSES = "responses"
        CHAT = "chat-completions", "Chat Completions"

    name = models.CharField(max_length=60, unique=True)
    base_url = models.CharField(
        "address",
        max_length=500,
        help_text="Such as https://api.openai.com/v1 or http://localhost:11434/v1.",
        validators=[RegexValidator(r"^https?://[^\s/@]+(/\S*)?\Z", "Enter an http or https address without a login.")],
    )
    model = models.CharField(max_length=200, blank=True, help_text="Left empty, the only one that the server has.")
    protocol = models.CharField(
        max_length=20, choices=Protocol, blank=True, help_text="Left empty, Responses for OpenAI and Chat for others."
    )
    is_default = models.BooleanField("default", default=False, help_text="For everyone whose department has none.")
    departments = models.ManyToManyField(
        Department, blank=True, related_name="+", help_text="It serves these and those below them."
    )
    fallback = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", help_text="Asked when this one fails."
    )
    at_once = models.PositiveSmallIntegerField(
        "requests at once", default=0, help_text="Across all workers. Further tasks wait. 0 means no limit."
    )
    prompt_tokens = models.PositiveIntegerField(
        "prompt budget",
        default=PROMPT_TOKENS,
        validators=[MinValueValidator(4000)],
        help_text="In tokens. Keep it below the model's context length, with room for the answer.",
    )
    input_price = _price("input")
    output_price = _price("output")
    parameters = models.JSONField(
        default=dict, blank=True, validators=[validate_parameters], help_text="Added to each request, as JSON."
    )

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"],
                condition=models.Q(is_default=True),
                name="one_default_model",
                violation_error_message="Another profile is already the default.",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Route(models.Model):
    """Where employees are sent with what WorkMate cannot do for them."""

    topic = models.CharField(
        max_length=200, blank=True, unique=True, help_text="Such as “pay, tax, 工资”. Left empty, everything else."
    )
    advice = models.CharField(max_length=400, help_text="Such as “Ask HR at extension 210.”")

    class Meta:
        ordering = ["-topic"]
        verbose_name = "route for unsupported requests"
        verbose_name_plural = "routes for unsupported requests"

    def __str__(self) -> str:
        return self.topic or "Everything else"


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
    name = models.SlugField(max_length=40, unique=True)
    good_for = models.CharField(max_length=200, help_text="The coordinator chooses by this.")
    instructions = models.TextField(max_length=4000)
    tools = models.JSONField(
        default=list, blank=True, help_text="Tools and groups. It gets only those that the employee has too."
    )
    may_write = models.BooleanField(default=False, help_text="Each write still waits for a card.")
    collections = models.ManyToManyField(
        "knowledge.Collection", blank=True, related_name="+", help_text="Left empty, all that the employee may read."
    )
    keeps_to_collections = models.BooleanField(default=False, editable=False)  # So deleting the last opens nothing.
    enabled = models.BooleanField(default=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
