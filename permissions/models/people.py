from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from permissions.wakeups import announce_access_change


class Label(models.Model):
    """A named right, such as `tickets.create`. Tools declare them, and roles grant them."""

    name = models.CharField(max_length=100, unique=True)
    description = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["name"]
        verbose_name = "permission label"

    def __str__(self) -> str:
        return self.name


class Role(models.Model):
    name = models.CharField(max_length=100, unique=True)
    description = models.CharField(max_length=300, blank=True)
    labels = models.ManyToManyField(Label, blank=True, related_name="roles")
    requires_second_factor = models.BooleanField(
        default=False, help_text="Its holders need an authenticator app, from their next sign-in on."
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Department(models.Model):
    name = models.CharField(max_length=100, unique=True)
    parent = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="children")
    region = models.CharField(
        max_length=50, blank=True, help_text="As business systems spell it. Left empty, the parent's region applies."
    )
    manager = models.ForeignKey("User", models.SET_NULL, null=True, blank=True, related_name="managed_departments")
    roles = models.ManyToManyField(
        Role, blank=True, related_name="departments", help_text="Held by everyone in this department and below it."
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        ancestor = self.parent
        while ancestor:
            if ancestor == self:
                raise ValidationError({"parent": _("A department cannot be placed below itself.")})
            ancestor = ancestor.parent


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(_("Use a time zone name such as Asia/Shanghai or Europe/London."))


class User(AbstractUser):
    # One field, because the order and spacing of a name's parts differ between languages.
    first_name = last_name = None  # type: ignore[assignment]
    name = models.CharField("full name", max_length=150, blank=True)
    department = models.ForeignKey(Department, models.PROTECT, null=True, blank=True, related_name="members")
    roles = models.ManyToManyField(Role, blank=True, related_name="users")
    time_zone = models.CharField(
        max_length=60, blank=True, validators=[validate_time_zone], help_text="Left empty, the server's applies."
    )
    language = models.CharField(
        max_length=10, blank=True, choices=settings.LANGUAGES, help_text="Left empty, the browser's applies."
    )
    mailed_until = models.DateTimeField(
        null=True, editable=False, help_text="Inbox items up to here need no mail. None if they want no mail at all."
    )
    is_demo = models.BooleanField(default=False, editable=False)
    administers = models.ForeignKey(
        Department,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="admins",
        verbose_name="admin of",
        help_text="Manages the people and sub-departments of this department.",
    )
    grantable_roles = models.ManyToManyField(Role, blank=True, related_name="+", verbose_name="may hand out")

    class Meta:
        ordering = ["username"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        announce_access_change(self.pk)  # It may have been disabled, or given another password.

    def get_full_name(self) -> str:
        return self.name or self.username

    get_short_name = get_full_name

    @property
    def zone_name(self) -> str:
        return self.time_zone or settings.TIME_ZONE


class DataDomain(models.Model):
    """A kind of business record, such as `sales`. Tools declare them."""

    name = models.CharField(max_length=100, unique=True)
    sensitive_fields = models.JSONField(default=list, help_text="Hidden from every role without a field policy.")
    personal_fields = models.JSONField(default=list, help_text="Masked for the model provider.")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class DomainGrant(models.Model):
    """Which rows of a domain a role sees."""

    class Scope(models.TextChoices):
        ALL = "all", "All rows"
        REGION = "region", "Rows of the person's region"
        DEPARTMENT = "department", "Rows of the person's department and those below it"
        OWN = "own", "Rows that the person owns"

    role = models.ForeignKey(Role, models.CASCADE, related_name="domain_grants")
    domain = models.ForeignKey(DataDomain, models.CASCADE, related_name="grants")
    scope = models.CharField(max_length=20, choices=Scope)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["role", "domain", "scope"], name="one_domain_grant")]

    def __str__(self) -> str:
        return f"{self.domain}: {self.get_scope_display().lower()}"


class FieldPolicy(models.Model):
    """Lets a role see a field that its tool declares sensitive."""

    class Access(models.TextChoices):
        SHOW = "show", "Show"
        MASK = "mask", "Show only the last four characters"

    role = models.ForeignKey(Role, models.CASCADE, related_name="field_policies")
    domain = models.ForeignKey(DataDomain, models.CASCADE, related_name="field_policies")
    field = models.CharField(max_length=100)
    access = models.CharField(max_length=10, choices=Access, default=Access.SHOW)

    class Meta:
        verbose_name_plural = "field policies"
        constraints = [models.UniqueConstraint(fields=["role", "domain", "field"], name="one_field_policy")]

    def __str__(self) -> str:
        return f"{self.domain}.{self.field}: {self.access}"

    def clean(self) -> None:
        if self.domain_id and self.field not in self.domain.sensitive_fields:
            choices = ", ".join(self.domain.sensitive_fields) or "none"
            raise ValidationError(
                {
                    "field": _("The sensitive fields of %(domain)s are: %(fields)s.")
                    % {"domain": self.domain, "fields": choices}
                }
            )
