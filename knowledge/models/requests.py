from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class InferenceRequest(models.Model):
    """One request to a hosted embedding and reranking service, as it left."""

    path = models.CharField(_("path"), max_length=20)
    model = models.TextField(_("model"))
    size = models.PositiveIntegerField(_("bytes"))
    packed = models.BinaryField(help_text="The compressed body.")
    created_at = models.DateTimeField(_("created at"), auto_now_add=True, db_index=True)

    class Meta:
        verbose_name = _("inference request")
        verbose_name_plural = _("inference requests")

    def __str__(self) -> str:
        return gettext("Request %s") % self.pk
