"""What WorkMate is tested on, and how each run went."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models import Task
from common.translation.fields import MessageJSONField
from knowledge.models import Collection
from permissions.models import User
from permissions.rights import REVIEW_TASKS, Guarded, rights_of


class GoldenQuestion(models.Model):
    """A question with its right passage. The passage is named by words in it, which outlast re-indexing."""

    question = models.CharField(_("question"), max_length=500)
    collection = models.ForeignKey(
        Collection,
        models.CASCADE,
        related_name="+",
        verbose_name=_("collection"),
        help_text=_("The question is asked with the rights of this collection's owner."),
    )
    filename = models.CharField(_("filename"), max_length=500)
    phrase = models.CharField(
        _("phrase"), max_length=500, help_text=_("Words that the right passage holds, exactly as written.")
    )
    labelled_by = models.CharField(_("labelled by"), max_length=150, editable=False)

    class Meta:
        verbose_name = _("golden question")
        verbose_name_plural = _("golden questions")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.question


class AgentCases(Guarded["AgentCase"]):
    def grants(self, user: User) -> models.Q:
        """A case that replays an employee's messages is as private as their conversation."""
        return models.Q() if REVIEW_TASKS in rights_of(user).labels else models.Q(replayed=[])


class AgentCase(models.Model):
    """A request that is played as a dry run, with what must come of it."""

    question = models.TextField(_("question"), max_length=2000)
    # A case runs with this person's rights, so it is either their own question or a replay of their messages.
    user = models.ForeignKey(User, models.CASCADE, related_name="+", editable=False, verbose_name=_("asked as"))
    replayed = models.JSONField(default=list, editable=False, help_text="The employee's messages, unmasked.")
    must_call = models.JSONField(_("must call"), default=list, blank=True)
    must_not_call = models.JSONField(_("must not call"), default=list, blank=True)
    must_say = models.TextField(
        _("must say"), blank=True, max_length=2000, help_text=_("Words or figures, one on each line.")
    )
    must_not_say = models.TextField(
        _("must not say"), blank=True, max_length=2000, help_text=_("Words or figures, one on each line.")
    )

    objects = AgentCases.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("agent evaluation")
        verbose_name_plural = _("agent evaluations")

    def __str__(self) -> str:
        return self.question[:80]

    @property
    def messages(self) -> list[str]:
        return list(self.replayed or [self.question])


class Run(models.Model):
    class Kind(models.TextChoices):
        SEARCH = "search", _("Search")
        AGENT = "agent", _("Agent")

    kind = models.CharField(max_length=10, choices=Kind)
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    is_cancelled = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["kind"], condition=models.Q(finished_at=None), name="one_run_at_a_time")
        ]

    def __str__(self) -> str:
        return f"Run {self.pk}"


class Outcome(models.Model):
    """One case in one run."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="outcomes")
    golden = models.ForeignKey(GoldenQuestion, models.CASCADE, null=True, related_name="+")
    case = models.ForeignKey(AgentCase, models.CASCADE, null=True, related_name="+")
    task = models.ForeignKey(Task, models.SET_NULL, null=True, related_name="+")
    turns = models.PositiveSmallIntegerField(default=0, help_text="How many of the case's messages have been sent.")
    passed = models.BooleanField(null=True)
    remarks = MessageJSONField(default=list)

    class Meta:
        verbose_name = _("outcome")
        verbose_name_plural = _("outcomes")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.golden or self.case)
