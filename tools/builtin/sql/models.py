from django.db import models


class Database(models.Model):
    connection = models.OneToOneField(
        "tools.Connection", models.CASCADE, related_name="+", limit_choices_to={"system": "database"}
    )

    def __str__(self) -> str:
        return str(self.connection)


class Table(models.Model):
    database = models.ForeignKey(Database, models.CASCADE, related_name="tables")
    name = models.CharField(max_length=200)
    exposed = models.BooleanField(default=False)
    description = models.TextField(blank=True, help_text="What one row is, in business words.")
    domain = models.ForeignKey(
        "permissions.DataDomain",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="data domain",
        help_text="People see the rows that their roles grant in it.",
    )
    follows = models.CharField(
        max_length=200, blank=True, help_text="A column that joins a parent table. A row is seen if its parent is."
    )
    open_to_all = models.BooleanField(default=False, help_text="Everyone who may query this database sees every row.")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["database", "name"], name="one_sql_table")]

    def __str__(self) -> str:
        return self.name


class Column(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="columns")
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=10)
    exposed = models.BooleanField(default=False)
    description = models.TextField(blank=True)
    meanings = models.JSONField(default=dict, blank=True)
    joins = models.CharField(max_length=401, blank=True, help_text="As table.column.")
    places = models.CharField(
        "holds the row's", max_length=10, blank=True, choices=[(one, one) for one in ("region", "department", "owner")]
    )
    sensitive = models.BooleanField(default=False, help_text="Hidden from every role without a field policy.")
    personal = models.BooleanField(default=False, help_text="Masked for the model provider.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "name"], name="one_sql_column")]

    def __str__(self) -> str:
        """The audit trail keeps this, so it names all that bears on access."""
        marks = [mark for mark in ("exposed", "sensitive", "personal") if getattr(self, mark)]
        return ", ".join(filter(None, [self.name, *marks, self.places, self.joins and f"joins {self.joins}"]))


class Metric(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="metrics")
    name = models.CharField(max_length=50, help_text="One word, such as revenue. A query calls it as revenue().")
    sql = models.TextField("SQL", help_text="An expression on this table's columns, such as SUM(amount).")
    description = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "name"], name="one_sql_metric")]

    def __str__(self) -> str:
        return f"{self.name} = {self.sql}"
