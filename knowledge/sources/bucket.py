"""S3-style object storage."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import Any, ClassVar

from django import forms
from django.core.files import File
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from knowledge.library import FileInfo
from knowledge.models import Document, Source
from knowledge.parsers import MAX_BYTES, SUFFIXES, TOO_LARGE, is_hidden
from knowledge.sources.base import Item, Skipped, SourceError, unavailable, unless_emptied
from knowledge.sources.fetching import check_address


class Bucket:
    label: ClassVar[StrOrPromise] = _("S3-style storage")
    location_help: ClassVar[StrOrPromise] = _("An address such as s3://bucket/folder. The secret key is the token.")
    takes_token = True
    options: ClassVar[Mapping[str, forms.Field]] = {
        "endpoint": forms.CharField(
            label=_("Endpoint"), required=False, help_text=_("The server's address. Leave it empty for Amazon S3.")
        ),
        "region": forms.CharField(label=_("Region"), required=False),
        "access_key": forms.CharField(
            label=_("Access key"), required=False, help_text=_("Leave it empty for a public bucket.")
        ),
    }

    def check(self, source: Source) -> None:
        if not source.location.startswith("s3://"):
            raise SourceError("Write the location as s3://bucket/folder.")
        if bool(source.options.get("access_key")) != bool(source.encrypted_token):
            raise SourceError("Give both the access key and, as the token, its secret key, or neither.")

    def items(self, source: Source, known: Mapping[str, Document]) -> Iterator[Item | Skipped]:
        return unless_emptied(_items_in(source), known)


def _items_in(source: Source) -> Iterator[Item | Skipped]:
    bucket, _, folder = source.location.removeprefix("s3://").partition("/")
    # With the slash, `hr` does not also take in `hr-private`.
    prefix = f"{folder.strip('/')}/" if folder.strip("/") else ""
    with _explained():
        client = _client(source)
        for page in client.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=prefix):
            for found in page.get("Contents", ()):
                name, origin = found["Key"].removeprefix(prefix), f"s3://{bucket}/{found['Key']}"
                if is_hidden(name) or found["Key"].endswith("/"):
                    continue
                if PurePosixPath(name).suffix.lower() not in SUFFIXES:
                    yield Skipped(name)
                    continue
                if found["Size"] > MAX_BYTES:
                    yield unavailable(origin, TOO_LARGE)
                    continue
                about = FileInfo(name, origin, found["ETag"], timezone.localdate(found["LastModified"]))
                yield Item(about, partial(_download, client, bucket, found["Key"]))


def _client(source: Source) -> Any:
    import boto3
    from botocore import UNSIGNED
    from botocore.config import Config

    if endpoint := source.options.get("endpoint"):
        check_address(endpoint)
    key = source.options.get("access_key")
    # Unsigned without a key, so that the server's own cloud credentials are never picked up.
    config = Config(signature_version="s3v4" if key else UNSIGNED, connect_timeout=10, retries={"max_attempts": 2})
    return boto3.client(
        "s3",
        endpoint_url=endpoint or None,
        region_name=source.options.get("region") or "us-east-1",
        aws_access_key_id=key or None,
        aws_secret_access_key=source.token or None,
        config=config,
    )


def _download(client: Any, bucket: str, key: str) -> File[bytes]:
    copy = tempfile.SpooledTemporaryFile(2**22)  # noqa: SIM115
    with _explained():
        copy.writelines(client.get_object(Bucket=bucket, Key=key)["Body"].iter_chunks(2**20))
    return File(copy)


@contextmanager
def _explained() -> Iterator[None]:
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield
    except ClientError as error:
        raise SourceError("The storage answered {code}.", code=error.response["Error"].get("Code")) from error
    except BotoCoreError as error:
        raise SourceError(str(error).partition("\n")[0]) from error
