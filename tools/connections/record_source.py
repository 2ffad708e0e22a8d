"""Records from a connected business system as knowledge. Each keeps its place in its data domain."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from hashlib import sha256
from itertools import count
from typing import Any, ClassVar

import httpx2
from django import forms
from django.core.files.base import ContentFile
from django.db.models import QuerySet
from django.template.defaultfilters import linebreaksbr
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from common.text import storable
from knowledge.library import FileInfo, Place
from knowledge.models import Document, Source
from knowledge.sources.base import Item, SourceError
from permissions.models import DataDomain
from permissions.network.client import AnswerTooLarge
from tools.connections.links import link_to
from tools.gateway import envelopes
from tools.models import Connection
from tools.plugin import ToolError

_PLACE_FIELDS = ("region", "department", "owner")


class Records:
    label: ClassVar[StrOrPromise] = _("Records from a system")
    location_help: ClassVar[StrOrPromise] = _(
        "A connection's name and a path that lists JSON records, as in tickets:tickets?status=closed."
    )
    takes_token = False
    options: ClassVar[Mapping[str, forms.Field]] = {
        "domain": forms.CharField(
            label=_("Domain"), help_text=_("The data domain whose grants decide who finds each record.")
        ),
        "list_field": forms.CharField(
            label=_("List field"), required=False, help_text=_("Where the list is, if the answer is an object.")
        ),
        "page_parameter": forms.CharField(
            label=_("Page parameter"),
            required=False,
            help_text=_("WorkMate asks for page 1, 2 and so on, until a page has no new records."),
        ),
        "id_field": forms.CharField(label=_("Id field"), initial="id"),
        "title_field": forms.CharField(label=_("Title field"), initial="title"),
        "text_fields": forms.CharField(label=_("Text fields"), help_text=_("Separated by commas.")),
        "date_field": forms.CharField(label=_("Date field"), required=False),
        "region_field": forms.CharField(label=_("Region field"), required=False),
        "department_field": forms.CharField(label=_("Department field"), required=False),
        "owner_field": forms.CharField(label=_("Owner field"), required=False),
    }

    def check(self, source: Source) -> None:
        system, _, path = source.location.partition(":")
        if not re.fullmatch(r"(?!//)[^:?]+(\?.*)?", path) or not _shared(system).exists():
            raise SourceError("Write the location as the name of a shared connection, a colon, and a path.")
        domain = DataDomain.objects.filter(name=source.options["domain"]).first()
        if domain is None:
            raise SourceError("The data domains are: {names}.", names=", ".join(map(str, DataDomain.objects.all())))
        # A passage has no fields, so the gateway could neither hide nor mask these.
        indexed = {source.options["id_field"], source.options["title_field"], *_text_fields(source)}
        if guarded := indexed & {*domain.sensitive_fields, *domain.personal_fields}:
            raise SourceError(
                "Sensitive and personal fields cannot be indexed: {names}.", names=", ".join(sorted(guarded))
            )

    def items(self, source: Source, known: Mapping[str, Document]) -> Iterator[Item]:
        system, _, path = source.location.partition(":")
        parameter, list_field = source.options.get("page_parameter"), source.options.get("list_field")
        if not (connection := _shared(system).first()):
            raise SourceError("There is no longer a shared connection named {name}.", name=system)
        seen: set[str] = set()
        for page in count(1) if parameter else [1]:
            url = httpx2.URL(path).copy_merge_params({parameter: page} if parameter else {})
            try:
                answer = link_to(connection, None).http.get(url).raise_for_status().json()
                items = [_item(source, record) for record in (answer[list_field] if list_field else answer)]
            except (httpx2.HTTPError, json.JSONDecodeError, AnswerTooLarge, ToolError) as error:
                raise SourceError(str(envelopes.explain(error))) from error
            except (KeyError, TypeError) as error:
                raise SourceError(
                    "The answer is not a list of records with the fields given: {cause}", cause=error
                ) from error
            if not (fresh := [item for item in items if item.about.origin not in seen]):
                return
            seen.update(item.about.origin for item in fresh)
            yield from fresh


def _shared(name: str) -> QuerySet[Connection]:
    return Connection.objects.filter(name=name, per_person=False)


def _text_fields(source: Source) -> list[str]:
    return re.findall(r"[^,，\s]+", source.options["text_fields"])


def _item(source: Source, record: dict[str, Any]) -> Item:
    def value(field: str | None) -> str:
        return storable(str(record[field])) if field and record[field] is not None else ""

    options = source.options
    record_id, dated = value(options["id_field"]), None
    with suppress(ValueError):
        dated = date.fromisoformat(value(options.get("date_field"))[:10])
    # HTML, because Markdown would read markup into what people typed.
    parts = [f"<h1>{escape(record_id)} {escape(value(options['title_field']))}</h1>"]
    parts += [f"<p>{linebreaksbr(value(field), autoescape=True)}</p>" for field in _text_fields(source)]
    content = "".join(['<meta charset="utf-8">', *parts]).encode()
    place = Place(options["domain"], *(value(options.get(f"{name}_field")) for name in _PLACE_FIELDS))
    version = sha256(content + repr((place, dated)).encode()).hexdigest()
    return Item(FileInfo(f"{record_id}.html", record_id, version, dated, place), lambda: ContentFile(content))
