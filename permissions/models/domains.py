"""Which rows and fields of business records a role sees."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from permissions.models.people import Role


class DataDomain(models.Model):
    """A kind of business record, such as `sales`. Tools declare them."""

    name = models.CharField(_("name"), max_length=100, unique=True)
    sensitive_fields = models.JSONField(
        _("sensitive fields"), default=list, help_text=_("Hidden from every role without a field policy.")
    )
    personal_fields = models.JSONField(
        _("personal fields"), default=list, help_text=_("Masked for the model provider.")
    )

    class Meta:
        verbose_name = _("data domain")
        verbose_name_plural = _("data domains")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class DomainGrant(models.Model):
    """Which rows of a domain a role sees."""

    class Scope(models.TextChoices):
        ALL = "all", _("All rows")
        REGION = "region", _("Rows of the person's region")
        DEPARTMENT = "department", _("Rows of the person's department and those below it")
        OWN = "own", _("Rows that the person owns")

    role = models.ForeignKey(Role, models.CASCADE, related_name="domain_grants", verbose_name=_("role"))
    domain = models.ForeignKey(DataDomain, models.CASCADE, related_name="grants", verbose_name=_("domain"))
    scope = models.CharField(_("scope"), max_length=20, choices=Scope)

    class Meta:
        verbose_name = _("domain grant")
        verbose_name_plural = _("domain grants")
        constraints = [models.UniqueConstraint(fields=["role", "domain", "scope"], name="one_domain_grant")]

    def __str__(self) -> str:
        return f"{self.domain}: {self.get_scope_display().lower()}"


class FieldPolicy(models.Model):
    """Lets a role see a field that its tool declares sensitive."""

    class Access(models.TextChoices):
        SHOW = "show", pgettext_lazy("admin", "Show")
        MASK = "mask", _("Show only the last four characters")

    role = models.ForeignKey(Role, models.CASCADE, related_name="field_policies", verbose_name=_("role"))
    domain = models.ForeignKey(DataDomain, models.CASCADE, related_name="field_policies", verbose_name=_("domain"))
    field = models.CharField(_("field"), max_length=100)
    access = models.CharField(_("access"), max_length=10, choices=Access, default=Access.SHOW)

    class Meta:
        verbose_name = _("field policy")
        verbose_name_plural = _("field policies")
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
