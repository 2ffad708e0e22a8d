import uuid
from typing import Self

from django.db import models
from pgvector.django import HalfVectorField

from permissions.models import Department, Role, User
from permissions.rights import Guarded, membership_of


class Collections(Guarded["Collection"]):
    def grants(self, user: User) -> models.Q:
        member = membership_of(user)
        if member is None:
            return models.Q(pk__in=[])
        shares = [
            Collection.users.through.objects.filter(user=user),
            Collection.roles.through.objects.filter(role__in=member.role_ids),
            Collection.departments.through.objects.filter(department__in=member.department_ids),
        ]
        granted = models.Q(owner=user) | models.Q(everyone=True)
        for share in shares:
            granted |= models.Q(pk__in=share.values("collection"))
        return granted


class Collection(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=150)
    owner = models.ForeignKey(User, models.PROTECT, related_name="own_collections")
    everyone = models.BooleanField("shared with everyone", default=False)
    users = models.ManyToManyField(User, blank=True, related_name="shared_collections", verbose_name="people")
    roles = models.ManyToManyField(Role, blank=True, related_name="collections")
    departments = models.ManyToManyField(
        Department, blank=True, related_name="collections", help_text="Each includes the departments below it."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Collections.as_manager()

    def __str__(self) -> str:
        return self.name

    def audience(self) -> str:
        if self.everyone:
            return "everyone"
        others = [f"the role {role}" for role in self.roles.all()]
        others += [f"the department {department}" for department in self.departments.all()]
        others += [user.username for user in self.users.all()]
        return ", ".join([self.owner.username, *others]) if others else f"only {self.owner.username}"


class EmbeddingSpace(models.Model):
    """The vectors of one embedding model. Each space has an HNSW index of its own."""

    model = models.CharField(max_length=300, unique=True)
    dimensions = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.model


class Documents(Guarded["Document"]):
    def grants(self, user: User) -> models.Q:
        return models.Q(collection__in=Collection.objects.visible_to(user))

    def unfinished(self) -> Self:
        return self.filter(status__in=[Document.Status.PENDING, Document.Status.INDEXING])


class Document(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending"
        INDEXING = "indexing"
        READY = "ready"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="documents")
    filename = models.CharField(max_length=500)
    origin = models.TextField(blank=True, help_text="Where it was read from. A newer file from there replaces it.")
    file = models.FileField(max_length=200)
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()
    title = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    error = models.TextField(blank=True)
    claim = models.UUIDField(null=True, editable=False, help_text="Fences off an indexer whose work is outdated.")
    attempts = models.PositiveSmallIntegerField(default=0, editable=False)
    space = models.ForeignKey(EmbeddingSpace, models.PROTECT, null=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Documents.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["status", "created_at"]),
            models.Index(fields=["collection", "created_at"]),
            models.Index(fields=["collection", "origin"]),
        ]

    def __str__(self) -> str:
        return self.filename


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
    # Kept so that its postings can be found again, even after the way of making terms has changed.
    terms = models.TextField()

    objects = Chunks.as_manager()

    def __str__(self) -> str:
        return self.heading


class Window(models.Model):
    """A stretch of a chunk that is short enough for the embedder to read whole."""

    chunk = models.ForeignKey(Chunk, models.DO_NOTHING, db_constraint=False, related_name="+")
    collection = models.ForeignKey(Collection, models.DO_NOTHING, db_constraint=False, related_name="+")
    space = models.ForeignKey(EmbeddingSpace, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    embedding = HalfVectorField()

    def __str__(self) -> str:
        return f"{self.start} to {self.end} of chunk {self.chunk_id}"


class PostingBlock(models.Model):
    """Where one term occurs within one run of chunk ids, packed as `keyword_index.POSTING`."""

    pk = models.CompositePrimaryKey("term", "collection", "block")
    term = models.TextField(db_collation="C")
    collection = models.ForeignKey(Collection, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    block = models.BigIntegerField()
    postings = models.BinaryField()

    def __str__(self) -> str:
        return self.term


class IndexSize(models.Model):
    """How much of a collection is indexed. Its row is also the lock that writers of that index take."""

    collection = models.OneToOneField(Collection, models.CASCADE, primary_key=True, related_name="index_size")
    chunks = models.BigIntegerField(default=0)
    terms = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.chunks} chunks"
