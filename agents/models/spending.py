from django.db import models

from permissions.models import Department, User


class Spending(models.Model):
    """One person's use of one model in a month. It outlasts conversations, so deleting those frees no budget."""

    month = models.DateField()
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    department = models.ForeignKey(Department, models.DO_NOTHING, null=True, related_name="+", db_constraint=False)
    model = models.CharField(max_length=60)
    input_tokens = models.PositiveBigIntegerField()
    output_tokens = models.PositiveBigIntegerField()
    cost = models.DecimalField(max_digits=20, decimal_places=8)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["month", "user", "department", "model"], name="one_spending", nulls_distinct=False
            )
        ]

    def __str__(self) -> str:
        return f"Spending in {self.month:%Y-%m}"
