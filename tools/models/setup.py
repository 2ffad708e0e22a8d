"""What administrators and employees set up for the tools."""

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from permissions.environments import EnvironmentBound
from permissions.models import Role, User
from permissions.network.credentials import HoldsToken, decrypt
from tools.plugin.systems import SignIn


class ToolSwitch(models.Model):
    ALL_WRITES = "(writes)"  # No tool's name has brackets.

    name = models.CharField(_("name"), max_length=64, unique=True, editable=False)
    enabled = models.BooleanField(_("enabled"), default=True, help_text=_("Switched off, it is offered to nobody."))

    class Meta:
        ordering = ["name"]
        verbose_name = _("tool")
        verbose_name_plural = _("tools")

    def __str__(self) -> str:
        return self.name


class Plugin(models.Model):
    """One of `settings.OPTIONAL_TOOL_MODULES` that this installation loads."""

    module = models.CharField(max_length=200, primary_key=True)

    def __str__(self) -> str:
        return self.module


class Connection(EnvironmentBound):
    """How to reach one system. With OAuth, `username` and `token` are the client's id and secret."""

    ADDRESS_FIELDS = ("base_url", "encrypted_path", "username", "authorize_url", "token_url")

    system = models.SlugField(_("system"), help_text=_("The name that its tools declare, such as `tickets`."))
    name = models.CharField(_("name"), max_length=60, unique=True, help_text=_("The name that employees know it by."))
    description = models.CharField(
        _("description"),
        max_length=300,
        blank=True,
        help_text=_("Helps the model choose when there are several connections to this system."),
    )
    base_url = models.CharField(_("address"), max_length=2000)
    encrypted_path = models.TextField(blank=True, editable=False)
    options = models.JSONField(_("options"), default=dict, blank=True)
    roles = models.ManyToManyField(
        Role,
        blank=True,
        related_name="+",
        verbose_name=_("roles"),
        help_text=_("Left empty, everyone who may use its tools can use it."),
    )
    is_restricted = models.BooleanField(default=False, editable=False)  # So deleting its last role opens nothing.
    sign_in = models.CharField(_("sign in with"), max_length=10, choices=SignIn, default=SignIn.TOKEN)
    per_person = models.BooleanField(
        _("each person signs in"),
        default=False,
        help_text=_("Each person connects their own account, and their calls then use it."),
    )
    username = models.CharField(_("username or client id"), max_length=300, blank=True)
    token_header = models.SlugField(
        _("token header"), blank=True, help_text=_("Such as X-API-Key. Left empty: Authorization: Bearer.")
    )
    authorize_url = models.CharField(_("OAuth sign-in address"), max_length=500, blank=True)
    token_url = models.CharField(_("OAuth token address"), max_length=500, blank=True)
    scopes = models.CharField(_("OAuth scopes"), max_length=1000, blank=True, help_text=_("Separated by spaces."))

    is_ready: bool

    class Meta:
        verbose_name = _("connection")
        verbose_name_plural = _("connections")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name = self.name or self.system
        super().save(*args, **kwargs)

    @property
    def address(self) -> str:
        return self.base_url + decrypt(self.encrypted_path)

    def delete_personal_credentials(self) -> None:
        self.accounts.all().delete()


class Account(HoldsToken):
    """One person's credentials for a connection or, with no person, a shared connection's OAuth token."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="accounts")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    username = models.CharField(max_length=300, blank=True)
    encrypted_refresh_token = models.TextField(blank=True)
    expires_at = models.DateTimeField(null=True)
    scopes = models.TextField(blank=True)

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [
            models.UniqueConstraint(fields=["connection", "user"], name="one_account_each", nulls_distinct=False)
        ]

    def __str__(self) -> str:
        return f"Account at {self.connection}"


class RiskRule(models.Model):
    class Test(models.TextChoices):
        ALWAYS = "always", _("Always")
        AMOUNT = "amount", _("The amount is above the limit")
        RECIPIENTS = "recipients", _("There are more recipients than the limit")
        OUTSIDE = "outside", _("A recipient is outside the company")

    name = models.CharField(_("name"), max_length=150, help_text=_("Employees read it, as in “Refunds above 50,000”."))
    tool = models.CharField(_("tool"), max_length=64, blank=True)
    test = models.CharField(_("applies when"), max_length=10, choices=Test)
    limit = models.FloatField(_("limit"), default=0)
    argument = models.CharField(
        _("argument"),
        max_length=200,
        blank=True,
        help_text=_("For an imported tool: the argument that holds the amount, as in order.total."),
    )
    inside_domains = models.CharField(
        _("inside domains"),
        max_length=500,
        blank=True,
        help_text=_("The company's mail domains. Left empty, the domain of the person's own address is used."),
    )
    approver = models.ForeignKey(
        Role,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("second approver"),
        help_text=_("A second person with this role must also approve. Left empty, such calls are forbidden."),
    )

    class Meta:
        verbose_name = _("risk rule")
        verbose_name_plural = _("risk rules")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
