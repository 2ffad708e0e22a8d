import uuid

import django.contrib.postgres.indexes
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import pgvector.django.halfvec
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    replaces = [("knowledge", "0001_initial"), ("knowledge", "0002_inference_requests")]

    initial = True

    dependencies = [
        ("permissions", "0001_squashed_0007_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        pgvector.django.VectorExtension(),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("heading", models.TextField(blank=True)),
                ("page", models.PositiveIntegerField(null=True)),
                ("text", models.TextField()),
                ("spans", models.JSONField(help_text="Where each window starts and ends.")),
                ("terms", models.TextField()),
            ],
            options={"verbose_name": "chunk", "verbose_name_plural": "chunks"},
        ),
        migrations.CreateModel(
            name="GlossaryEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "names",
                    models.CharField(
                        help_text="Joined by equals signs, as in 发货单 = delivery note = DN.",
                        max_length=500,
                        verbose_name="names",
                    ),
                ),
            ],
            options={"ordering": ["names"], "verbose_name": "glossary entry", "verbose_name_plural": "glossary"},
        ),
        migrations.CreateModel(
            name="InferenceRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("path", models.CharField(max_length=20, verbose_name="path")),
                ("model", models.TextField(verbose_name="model")),
                ("size", models.PositiveIntegerField(verbose_name="bytes")),
                ("packed", models.BinaryField(help_text="The compressed body.")),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True, verbose_name="created at")),
            ],
            options={"verbose_name": "inference request", "verbose_name_plural": "inference requests"},
        ),
        migrations.CreateModel(
            name="SearchInspector",
            fields=[],
            options={
                "verbose_name": "search inspector",
                "verbose_name_plural": "search inspector",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("knowledge.chunk",),
        ),
        migrations.CreateModel(
            name="Collection",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=150, verbose_name="name")),
                ("everyone", models.BooleanField(default=False, verbose_name="shared with everyone")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "departments",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Each includes the departments below it.",
                        related_name="collections",
                        to="permissions.department",
                        verbose_name="departments",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="own_collections",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
                (
                    "roles",
                    models.ManyToManyField(
                        blank=True, related_name="collections", to="permissions.role", verbose_name="roles"
                    ),
                ),
                (
                    "users",
                    models.ManyToManyField(
                        blank=True,
                        related_name="shared_collections",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="people",
                    ),
                ),
            ],
            options={"verbose_name": "collection", "verbose_name_plural": "collections"},
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("filename", models.CharField(max_length=500, verbose_name="filename")),
                (
                    "origin",
                    models.TextField(
                        blank=True,
                        help_text="Where it was read from. A newer file from there replaces it.",
                        verbose_name="origin",
                    ),
                ),
                (
                    "version",
                    models.TextField(
                        blank=True, help_text="What its source says of it. While that stays, it is not read."
                    ),
                ),
                (
                    "dated",
                    models.DateField(
                        help_text="When its source last changed it, or else when it was uploaded.", verbose_name="dated"
                    ),
                ),
                ("file", models.FileField(max_length=200, upload_to="")),
                ("sha256", models.CharField(max_length=64)),
                ("size", models.PositiveBigIntegerField(verbose_name="size")),
                ("title", models.TextField(blank=True)),
                ("published", models.BooleanField(default=True, verbose_name="published")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("indexing", "Indexing"),
                            ("ready", "Ready"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("error", models.TextField(blank=True)),
                (
                    "warning",
                    models.TextField(blank=True, help_text="What was left out of a document that is otherwise ready."),
                ),
                (
                    "claim",
                    models.UUIDField(
                        editable=False, help_text="Fences off an indexer whose work is outdated.", null=True
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="documents",
                        to="knowledge.collection",
                        verbose_name="collection",
                    ),
                ),
            ],
            options={"verbose_name": "document", "verbose_name_plural": "documents"},
        ),
        migrations.AddField(
            model_name="chunk",
            name="document",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="chunks", to="knowledge.document"
            ),
        ),
        migrations.CreateModel(
            name="EmbeddingSpace",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=300, unique=True)),
                ("dimensions", models.PositiveIntegerField()),
                (
                    "unrelated",
                    models.FloatField(help_text="The cosine that this model typically gives to unrelated texts."),
                ),
                ("active", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("active", True)), fields=("active",), name="one_active_space"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Partition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("domain", models.CharField(blank=True, max_length=100)),
                ("region", models.TextField(blank=True)),
                ("department", models.TextField(blank=True)),
                ("owner", models.TextField(blank=True)),
                ("chunks", models.BigIntegerField(default=0)),
                ("terms", models.BigIntegerField(default=0)),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="partitions",
                        to="knowledge.collection",
                    ),
                ),
            ],
            options={"verbose_name": "partition", "verbose_name_plural": "partitions"},
        ),
        migrations.AddField(
            model_name="document",
            name="partition",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="knowledge.partition"
            ),
        ),
        migrations.CreateModel(
            name="PostingBlock",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "term", "partition", "block", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("term", models.TextField(db_collation="C")),
                ("block", models.BigIntegerField()),
                ("postings", models.BinaryField()),
                (
                    "partition",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="knowledge.partition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                ("kind", models.CharField(max_length=20, verbose_name="kind")),
                ("location", models.CharField(max_length=1000, verbose_name="location")),
                ("options", models.JSONField(blank=True, default=dict, verbose_name="options")),
                (
                    "every_minutes",
                    models.PositiveIntegerField(
                        default=60,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="sync every (minutes)",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("syncing", "Syncing"),
                            ("synced", "Synced"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        editable=False,
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("report", models.TextField(blank=True, editable=False)),
                ("synced_at", models.DateTimeField(editable=False, null=True, verbose_name="last synced")),
                (
                    "due_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="next sync"),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sources",
                        to="knowledge.collection",
                        verbose_name="collection",
                    ),
                ),
            ],
            options={"verbose_name": "source", "verbose_name_plural": "sources", "abstract": False},
        ),
        migrations.AddField(
            model_name="document",
            name="source",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="knowledge.source"
            ),
        ),
        migrations.CreateModel(
            name="Window",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(help_text="Which of the chunk's spans it is.")),
                ("embedding", pgvector.django.halfvec.HalfVectorField()),
                (
                    "chunk",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="knowledge.chunk",
                    ),
                ),
                (
                    "partition",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="knowledge.partition",
                    ),
                ),
                (
                    "space",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="knowledge.embeddingspace",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="partition",
            constraint=models.UniqueConstraint(
                fields=("collection", "domain", "region", "department", "owner"), name="one_partition"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["status", "collection", "created_at"], name="knowledge_d_status_ba5b2f_idx"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["collection", "created_at"], name="knowledge_d_collect_4f5fd9_idx"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=django.contrib.postgres.indexes.HashIndex(
                condition=models.Q(("origin", ""), _negated=True), fields=["origin"], name="documents_by_origin"
            ),
        ),
    ]
