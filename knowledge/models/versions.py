from django.db import models
from django.utils.translation import gettext_lazy as _

from knowledge.models.content import Document


class EarlierVersion(models.Model):
    """A file that a document held before it was replaced."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="earlier_versions")
    filename = models.CharField(max_length=500)
    file = models.FileField(max_length=200)
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()
    dated = models.DateField()
    replaced_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("earlier version")
        verbose_name_plural = _("earlier versions")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.filename
