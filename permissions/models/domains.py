"""Which rows and fields of business records a role sees."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from permissions.models.people import Role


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
