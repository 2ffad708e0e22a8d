import uuid

from django.db import models

from common.fields import OrderedJSONField
from permissions.models import Department, User
from permissions.rights import Guarded, rights_of

USE_PLAYBOOKS, USE_SCHEDULES = "playbooks.use", "schedules.use"


class Playbooks(Guarded["Playbook"]):
    def grants(self, user: User) -> models.Q:
        rights = rights_of(user)
        if USE_PLAYBOOKS not in rights.labels:
            return models.Q(pk__in=[])
        return models.Q(owner=user) | models.Q(shared_with__in=rights.department_ids)


class Playbook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="playbooks")
    name = models.CharField(max_length=80)
    shared_with = models.ForeignKey(Department, models.SET_NULL, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0, help_text="The latest.")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Playbooks.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        return f"/playbooks/{self.pk}/"

    def version_for(self, user: User, agreed: int) -> int:
        """A colleague's edit must not change what runs unattended in someone else's name."""
        return self.version if self.owner_id == user.pk else agreed


class PlaybookVersion(models.Model):
    """A saved definition, which never changes."""

    playbook = models.ForeignKey(Playbook, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    definition = OrderedJSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["playbook", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"Version {self.number}"
