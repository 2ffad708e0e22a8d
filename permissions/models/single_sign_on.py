import re

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from permissions.environments import EnvironmentBound
from permissions.models.people import Department, Role, User

_PROTECTED = re.compile(r"https://[^\s/?#]+(/\S*)?|http://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(/\S*)?")


def validate_protected(address: str) -> None:
    if not _PROTECTED.fullmatch(address):
        raise ValidationError(_("Use an https address. Plain http is for this machine's loopback only."))


class Provider(EnvironmentBound):
    """An OpenID Connect provider. Its token is the client secret."""

    # One issuer commonly serves all environments, each as a client of its own.
    ADDRESS_FIELDS = ("client_id",)

    name = models.CharField(_("name"), max_length=100, unique=True, help_text=_("Shown on the sign-in page."))
    issuer = models.CharField(
        _("issuer"),
        max_length=300,
        unique=True,
        validators=[validate_protected],
        help_text=_(
            "Exactly as the provider spells it. At the provider, register /sign-in/returned/ as the redirect address."
        ),
    )
    client_id = models.CharField(_("client ID"), max_length=300)
    scopes = models.CharField(_("scopes"), max_length=300, default="openid profile email")
    username_claim = models.CharField(
        _("username claim"),
        max_length=100,
        default="preferred_username",
        help_text=_(
            "The claim that becomes a new account's username, which decides the records it owns. Choose one "
            "that people cannot edit."
        ),
    )
    groups_claim = models.CharField(
        _("groups claim"), max_length=100, default="groups", help_text=_("Read from the ID token.")
    )
    enabled = models.BooleanField(_("enabled"), default=True)

    class Meta:
        ordering = ["name"]
        verbose_name = _("single sign-on provider")
        verbose_name_plural = _("single sign-on providers")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def usable(cls) -> models.Q:
        return super().usable() & models.Q(enabled=True)


class GroupMapping(models.Model):
    provider = models.ForeignKey(Provider, models.CASCADE, related_name="mappings", verbose_name=_("provider"))
    group = models.CharField(_("group"), max_length=300)
    role = models.ForeignKey(Role, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("role"))
    department = models.ForeignKey(
        Department, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("department")
    )

    class Meta:
        verbose_name = _("group mapping")
        verbose_name_plural = _("group mappings")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.group}: role {self.role or 'none'}, department {self.department or 'none'}"


class Identity(models.Model):
    """Ties a person at a provider to an account, and remembers what their groups gave it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities", verbose_name=_("user"))
    issuer = models.CharField(_("issuer"), max_length=300)
    subject = models.CharField(
        _("subject"),
        max_length=255,
        help_text=_("To find it, have the person try to sign in, and open the refused sign-in in the audit trail."),
    )
    given_roles = models.ManyToManyField(Role, editable=False, related_name="+")
    given_department = models.ForeignKey(Department, models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        verbose_name = _("linked identity")
        verbose_name_plural = _("linked identities")
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_identity")]

    def __str__(self) -> str:
        return gettext("%(user)s at %(issuer)s") % {"user": self.user, "issuer": self.issuer}
