import re
import uuid
from collections.abc import Callable
from typing import Self

from django.contrib.postgres.indexes import HashIndex
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from common.translation.fields import MessageField
from common.translation.messages import join
from permissions.environments import EnvironmentBound
from permissions.models import Department, Role, User
from permissions.rights import Guarded, Rights, rights_of


def _shared_with(user: User, rights: Rights, collection: str) -> models.Q:
    """`collection` is the path from the model that is filtered to its collection's id."""
    if not rights.is_active:
        return models.Q(pk__in=[])
    granting = [
        Collection.objects.filter(models.Q(owner=user) | models.Q(everyone=True)).values("pk"),
        Collection.users.through.objects.filter(user=user).values("collection"),
        Collection.roles.through.objects.filter(role__in=rights.role_ids).values("collection"),
        Collection.departments.through.objects.filter(department__in=rights.department_ids).values("collection"),
    ]
    shared = models.Q(*((f"{collection}__in", ids) for ids in granting), _connector=models.Q.OR)
    if not (rights.pilot.refusal or rights.pilot.collections):
        return shared
    in_the_pilot = models.Q(pk__in=[] if rights.pilot.refusal else rights.pilot.collections)
    return shared & models.Q((f"{collection}__in", Collection.objects.filter(in_the_pilot | models.Q(owner=user))))


class Collections(Guarded["Collection"]):
    def grants(self, user: User) -> models.Q:
        return _shared_with(user, rights_of(user), "pk")


class Collection(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(_("name"), max_length=150)
    owner = models.ForeignKey(User, models.PROTECT, related_name="own_collections", verbose_name=_("owner"))
    everyone = models.BooleanField(_("shared with everyone"), default=False)
    users = models.ManyToManyField(User, blank=True, related_name="shared_collections", verbose_name=_("people"))
    roles = models.ManyToManyField(Role, blank=True, related_name="collections", verbose_name=_("roles"))
    departments = models.ManyToManyField(
        Department,
        blank=True,
        related_name="collections",
        verbose_name=_("departments"),
        help_text=_("Each includes the departments below it."),
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Collections.as_manager()

    class Meta:
        verbose_name = _("collection")
        verbose_name_plural = _("collections")

    def __str__(self) -> str:
        return self.name

    def audience(self, gettext: Callable[[str], str] = str) -> str:
        """In English, unless it is given Django's `gettext`."""
        if self.everyone:
            return gettext("everyone")
        others = [gettext("the role %s") % role for role in self.roles.all()]
        others += [gettext("the department %s") % department for department in self.departments.all()]
        others += [user.username for user in self.users.all()]
        return ", ".join([self.owner.username, *others]) if others else gettext("only %s") % self.owner.username


class Partitions(Guarded["Partition"]):
    def grants(self, user: User) -> models.Q:
        rights = rights_of(user)
        rows = models.Q(domain="")
        for domain, scope in rights.rows.items():
            rows |= models.Q(domain=domain) & scope.as_filter()
        return _shared_with(user, rights, "collection") & rows


class Partition(models.Model):
    """The documents of a collection that the same people see. Both indexes are filed by it.

    Files are in the one without a domain. Records from a business system keep the place that they have there.
    """

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="partitions", db_index=False)
    domain = models.CharField(max_length=100, blank=True)
    region = models.TextField(blank=True)
    department = models.TextField(blank=True)
    owner = models.TextField(blank=True)
    chunks = models.BigIntegerField(default=0)
    terms = models.BigIntegerField(default=0)

    objects = Partitions.as_manager()

    class Meta:
        verbose_name = _("partition")
        verbose_name_plural = _("partitions")
        constraints = [
            models.UniqueConstraint(
                fields=["collection", "domain", "region", "department", "owner"], name="one_partition"
            )
        ]

    def __str__(self) -> str:
        return f"Partition {self.pk}"


class Source(EnvironmentBound):
    """A place that a collection is kept in step with."""

    ADDRESS_FIELDS = ("location",)

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("admin", "Waiting")
        SYNCING = "syncing", _("Syncing")
        SYNCED = "synced", _("Synced")
        FAILED = "failed", _("Failed")

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="sources", verbose_name=_("collection"))
    kind = models.CharField(_("kind"), max_length=20)
    location = models.CharField(_("location"), max_length=1000)
    options = models.JSONField(_("options"), default=dict, blank=True)
    every_minutes = models.PositiveIntegerField(
        _("sync every (minutes)"), default=60, validators=[MinValueValidator(1)]
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING, editable=False)
    report = MessageField(blank=True, editable=False)
    synced_at = models.DateTimeField(_("last synced"), null=True, editable=False)
    due_at = models.DateTimeField(_("next sync"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("source")
        verbose_name_plural = _("sources")

    def __str__(self) -> str:
        return self.location or self.kind


class Documents(Guarded["Document"]):
    def grants(self, user: User) -> models.Q:
        is_listed = models.Q(published=True) | models.Q(collection__owner=user)
        return models.Q(partition__in=Partition.objects.visible_to(user)) & is_listed

    def unfinished(self) -> Self:
        return self.filter(status__in=[Document.Status.PENDING, Document.Status.INDEXING])


class Document(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        INDEXING = "indexing", _("Indexing")
        READY = "ready", _("Ready")
        FAILED = "failed", _("Failed")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="documents", db_index=False, verbose_name=_("collection")
    )
    partition = models.ForeignKey(Partition, models.CASCADE, related_name="+")
    source = models.ForeignKey(Source, models.CASCADE, null=True, related_name="documents")
    filename = models.CharField(_("filename"), max_length=500)
    origin = models.TextField(
        _("origin"), blank=True, help_text=_("Where it was read from. A newer file from there replaces it.")
    )
    version = models.TextField(blank=True, help_text="What its source says of it. While that stays, it is not read.")
    dated = models.DateField(_("dated"), help_text=_("When its source last changed it, or else when it was uploaded."))
    file = models.FileField(max_length=200)
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField(_("size"))
    title = models.TextField(blank=True)
    published = models.BooleanField(_("published"), default=True)
    unpublished_by_admin = models.BooleanField(default=False, editable=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    error = MessageField(blank=True)
    warning = MessageField(blank=True, help_text="What was left out of a document that is otherwise ready.")
    claim = models.UUIDField(null=True, editable=False, help_text="Fences off an indexer whose work is outdated.")
    attempts = models.PositiveSmallIntegerField(default=0, editable=False)
    reader_version = models.PositiveSmallIntegerField(default=0, editable=False, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Documents.as_manager()

    class Meta:
        verbose_name = _("document")
        verbose_name_plural = _("documents")
        indexes = [
            models.Index(fields=["status", "collection", "created_at"]),
            models.Index(fields=["collection", "created_at"]),
            models.Index(fields=["collection", "filename"]),
            HashIndex(fields=["origin"], condition=~models.Q(origin=""), name="documents_by_origin"),
        ]

    def __str__(self) -> str:
        return self.filename

    @property
    def remark(self) -> str:
        return join("\n", [self.error, self.warning])


class Chunks(Guarded["Chunk"]):
    def grants(self, user: User) -> models.Q:
        return models.Q(document__in=Document.objects.visible_to(user))


class Chunk(models.Model):
    """A passage: what search returns and an answer cites."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="chunks")
    position = models.PositiveIntegerField()
    heading = models.TextField(blank=True)
    page = models.PositiveIntegerField(null=True)
    text = models.TextField()
    spans = models.JSONField(help_text="Where each window starts and ends.")
    # Kept so that its postings can be found again, even after the way of making terms has changed.
    terms = models.TextField()

    objects = Chunks.as_manager()

    class Meta:
        verbose_name = _("chunk")
        verbose_name_plural = _("chunks")

    def __str__(self) -> str:
        return self.heading


class SearchInspector(Chunk):
    """Gives the inspector its place among the admin pages."""

    class Meta:
        proxy = True
        verbose_name = _("search inspector")
        verbose_name_plural = _("search inspector")


class GlossaryEntry(models.Model):
    """Names that mean the same thing in this company."""

    names = models.CharField(
        _("names"), max_length=500, help_text=_("Joined by equals signs, as in 发货单 = delivery note = DN.")
    )

    class Meta:
        ordering = ["names"]
        verbose_name = _("glossary entry")
        verbose_name_plural = _("glossary")

    def __str__(self) -> str:
        return self.names

    def clean(self) -> None:
        if len(split_names(self.names)) < 2:
            raise ValidationError({"names": _("Give at least two names, joined by an equals sign.")})


def split_names(names: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(name.split()) for name in re.split("[=＝]", names)))))
