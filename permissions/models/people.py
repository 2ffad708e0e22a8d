from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from common.pubsub import announce_access_change


class Label(models.Model):
    """A named right, such as `tickets.create`. Tools declare them, and roles grant them."""

    name = models.CharField(_("name"), max_length=100, unique=True)
    description = models.CharField(_("description"), max_length=500, blank=True)

    class Meta:
        ordering = ["name"]
        verbose_name = _("permission label")
        verbose_name_plural = _("permission labels")

    def __str__(self) -> str:
        return self.name


class Role(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    description = models.CharField(_("description"), max_length=300, blank=True)
    labels = models.ManyToManyField(Label, blank=True, related_name="roles", verbose_name=_("labels"))
    requires_second_factor = models.BooleanField(
        _("requires second factor"),
        default=False,
        help_text=_("Its holders need an authenticator app, from their next sign-in on."),
    )

    class Meta:
        verbose_name = _("role")
        verbose_name_plural = _("roles")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Department(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    parent = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="children", verbose_name=_("parent")
    )
    region = models.CharField(
        _("region"),
        max_length=50,
        blank=True,
        help_text=_("As business systems spell it. Left empty, the parent's region applies."),
    )
    manager = models.ForeignKey(
        "User", models.SET_NULL, null=True, blank=True, related_name="managed_departments", verbose_name=_("manager")
    )
    roles = models.ManyToManyField(
        Role,
        blank=True,
        related_name="departments",
        verbose_name=_("roles"),
        help_text=_("Held by everyone in this department and below it."),
    )

    class Meta:
        verbose_name = _("department")
        verbose_name_plural = _("departments")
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
    name = models.CharField(_("full name"), max_length=150, blank=True)
    department = models.ForeignKey(
        Department, models.PROTECT, null=True, blank=True, related_name="members", verbose_name=_("department")
    )
    roles = models.ManyToManyField(Role, blank=True, related_name="users", verbose_name=_("roles"))
    time_zone = models.CharField(
        _("time zone"),
        max_length=60,
        blank=True,
        validators=[validate_time_zone],
        help_text=_("Left empty, the server's time zone is used."),
    )
    language = models.CharField(
        _("language"),
        max_length=10,
        blank=True,
        choices=settings.LANGUAGES,
        help_text=_("Left empty, the browser's language is used."),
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
        verbose_name=_("admin of"),
        help_text=_("Manages the people and sub-departments of this department."),
    )
    grantable_roles = models.ManyToManyField(Role, blank=True, related_name="+", verbose_name=_("may hand out"))

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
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

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.zone_name)
