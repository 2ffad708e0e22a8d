from django.db import models

from knowledge.models import Collection


class GoldenQuestion(models.Model):
    """A question with its right passage. The passage is named by words in it, which outlast re-indexing."""

    question = models.CharField(max_length=500)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", help_text="Its owner is who asks.")
    filename = models.CharField(max_length=500)
    phrase = models.CharField(max_length=500, help_text="Words that the right passage holds, exactly as written.")
    labelled_by = models.CharField(max_length=150, editable=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.question
