from django.db import models
from django.utils.translation import gettext_lazy as _


class Database(models.Model):
    connection = models.OneToOneField(
        "tools.Connection",
        models.CASCADE,
        related_name="+",
        limit_choices_to={"system": "database"},
        verbose_name=_("connection"),
    )

    class Meta:
        verbose_name = _("database")
        verbose_name_plural = _("databases")

    def __str__(self) -> str:
        return str(self.connection)


class Table(models.Model):
    database = models.ForeignKey(Database, models.CASCADE, related_name="tables", verbose_name=_("database"))
    name = models.CharField(_("name"), max_length=200)
    exposed = models.BooleanField(_("exposed"), default=False)
    description = models.TextField(_("description"), blank=True, help_text=_("What one row is, in business words."))
    domain = models.ForeignKey(
        "permissions.DataDomain",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("data domain"),
        help_text=_("People see the rows that their roles grant in it."),
    )
    follows = models.CharField(
        _("follows"),
        max_length=200,
        blank=True,
        help_text=_("A column that joins a parent table. A row is seen if its parent is."),
    )
    open_to_all = models.BooleanField(
        _("open to all"), default=False, help_text=_("Everyone who may query this database sees every row.")
    )

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["database", "name"], name="one_sql_table")]

    def __str__(self) -> str:
        return self.name


class Column(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="columns", verbose_name=_("table"))
    name = models.CharField(_("name"), max_length=200)
    kind = models.CharField(_("kind"), max_length=10)
    exposed = models.BooleanField(_("exposed"), default=False)
    description = models.TextField(_("description"), blank=True)
    meanings = models.JSONField(_("meanings"), default=dict, blank=True)
    joins = models.CharField(_("joins"), max_length=401, blank=True, help_text=_("As table.column."))
    places = models.CharField(
        _("holds the row's"),
        max_length=10,
        blank=True,
        choices={"region": _("region"), "department": _("department"), "owner": _("owner")},
    )
    sensitive = models.BooleanField(
        _("sensitive"), default=False, help_text=_("Hidden from every role without a field policy.")
    )
    personal = models.BooleanField(_("personal"), default=False, help_text=_("Masked for the model provider."))

    class Meta:
        verbose_name = _("column")
        verbose_name_plural = _("columns")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "name"], name="one_sql_column")]

    def __str__(self) -> str:
        """The audit trail keeps this, so it names all that bears on access."""
        marks = [mark for mark in ("exposed", "sensitive", "personal") if getattr(self, mark)]
        return ", ".join(filter(None, [self.name, *marks, self.places, self.joins and f"joins {self.joins}"]))


class Metric(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="metrics", verbose_name=_("table"))
    name = models.CharField(
        _("name"), max_length=50, help_text=_("One word, such as revenue. A query calls it as revenue().")
    )
    sql = models.TextField(_("SQL"), help_text=_("An expression on this table's columns, such as SUM(amount)."))
    description = models.TextField(_("description"), blank=True)

    class Meta:
        verbose_name = _("metric")
        verbose_name_plural = _("metrics")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "name"], name="one_sql_metric")]

    def __str__(self) -> str:
        return f"{self.name} = {self.sql}"
