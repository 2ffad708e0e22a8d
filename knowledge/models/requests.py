from django.db import models


class InferenceRequest(models.Model):
    """One request to a hosted embedding and reranking service, as it left."""

    path = models.CharField(max_length=20)
    model = models.TextField()
    size = models.PositiveIntegerField("bytes")
    packed = models.BinaryField(help_text="The compressed body.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Request {self.pk}"
