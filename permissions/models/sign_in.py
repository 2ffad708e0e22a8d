from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from permissions.models.people import User
from permissions.network.credentials import HoldsToken


class ApiToken(models.Model):
    class Scope(models.TextChoices):
        READ = "read", _("read: look and search, and change nothing")
        TASKS = "tasks", _("tasks: start tasks and follow them")
        KNOWLEDGE = "knowledge", _("knowledge: search, add and remove documents")
        MCP = "mcp", _("mcp: use your tools from an MCP client, and nothing else")

    API_SCOPES = (Scope.READ, Scope.TASKS, Scope.KNOWLEDGE)

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens", verbose_name=_("user"))
    name = models.CharField(_("name"), max_length=100, default="Command line")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scopes = ArrayField(models.CharField(max_length=20, choices=Scope), verbose_name=_("scopes"), default=list)
    can_approve = models.BooleanField(_("has the approve scope"), default=False)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)
    expires_at = models.DateTimeField(_("expires at"))

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return gettext("Token %(id)s of %(user)s") % {"id": self.pk, "user": self.user}

    @property
    def scope_names(self) -> str:
        return ", ".join([*self.scopes, "approve"] if self.can_approve else self.scopes)


class SecondFactor(HoldsToken):
    """Its token is the key that the person's authenticator app shares."""

    user = models.OneToOneField(User, models.CASCADE, related_name="second_factor")
    last_step = models.BigIntegerField()
    recovery_digests = ArrayField(models.CharField(max_length=64))

    def __str__(self) -> str:
        return f"Second factor of {self.user}"


class Attempt(models.Model):
    """A try at a password or code that failed, or is still being checked."""

    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Attempt {self.pk}"


class SignInPolicy(models.Model):
    """One row, made by a migration."""

    passwords_for_administrators_only = models.BooleanField(
        _("passwords for administrators only"),
        default=False,
        help_text=_("Everyone else, department admins included, must use single sign-on."),
    )
    second_factor_for_administrators = models.BooleanField(
        _("second factor for administrators"),
        default=False,
        help_text=_("Administrators and department admins need an authenticator app. A role can also require one."),
    )

    class Meta:
        verbose_name = _("sign-in policy")
        verbose_name_plural = _("sign-in policy")

    def __str__(self) -> str:
        return gettext("Sign-in policy")

    def allows_password(self, user: User) -> bool:
        return user.is_superuser or not self.passwords_for_administrators_only
