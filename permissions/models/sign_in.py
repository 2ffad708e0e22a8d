from django.contrib.postgres.fields import ArrayField
from django.db import models

from permissions.models.people import User
from permissions.network.credentials import HoldsToken


class ApiToken(models.Model):
    class Scope(models.TextChoices):
        READ = "read", "read: look and search, and change nothing"
        TASKS = "tasks", "tasks: start tasks and follow them"
        KNOWLEDGE = "knowledge", "knowledge: search, add and remove documents"
        MCP = "mcp", "mcp: use your tools from an MCP client, and nothing else"

    API_SCOPES = (Scope.READ, Scope.TASKS, Scope.KNOWLEDGE)

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100, default="Command line")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scopes = ArrayField(models.CharField(max_length=20, choices=Scope), default=list)
    can_approve = models.BooleanField("has the approve scope", default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"Token {self.pk} of {self.user}"

    @property
    def scope_names(self) -> str:
        return ", ".join(self.scopes + ["approve"] * self.can_approve)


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
        default=False, help_text="Everyone else, department admins included, must use single sign-on."
    )
    second_factor_for_administrators = models.BooleanField(
        default=False, help_text="Administrators and department admins need an authenticator app. Roles can ask too."
    )

    class Meta:
        verbose_name = verbose_name_plural = "sign-in policy"

    def __str__(self) -> str:
        return "Sign-in policy"

    def allows_password(self, user: User) -> bool:
        return user.is_superuser or not self.passwords_for_administrators_only
