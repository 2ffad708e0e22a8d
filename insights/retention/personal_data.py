"""Finds all the data that WorkMate has about one person."""

import json
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import CASCADE, Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils.translation import gettext_noop

from agents.models import Task
from audit.erasing import erasable, targets_of
from audit.models import Event
from knowledge.models import Collection, Document, Source
from permissions.models import User
from tools.models import Account, Call, Notice, StoredFile


def private_collections(person: User) -> QuerySet[Collection]:
    others = Collection.users.through.objects.filter(collection=OuterRef("pk")).exclude(user=person)
    return person.own_collections.filter(~Exists(others), everyone=False, roles=None, departments=None)


def private_targets(person: User) -> list[str]:
    """The audit targets of their private collections, and of the documents and sources in them."""
    collections = private_collections(person)
    within = [kind.objects.filter(collection__in=collections) for kind in (Document, Source)]
    return [target for rows in (collections, *within) for target in targets_of(rows)]


def dependent_rows(person: User) -> list[QuerySet[Any]]:
    """Whatever would go if the account were deleted, so that a new table needs no line here."""
    return [
        link.field.model._base_manager.filter(**{link.field.name: person})
        for link in User._meta.get_fields(include_hidden=True)
        if isinstance(link, ForeignObjectRel) and link.on_delete is CASCADE
    ]


def sessions_of(person: User) -> QuerySet[Session]:
    keys = [one.pk for one in Session.objects.iterator() if one.get_decoded().get(SESSION_KEY) == str(person.pk)]
    return Session.objects.filter(pk__in=keys)


def details_of(person: User) -> list[int]:
    """The numbers of the events by or about them that still have details."""
    own = Event.objects.filter(actor=person.username)
    # Read from the chain, because retention may have removed the tasks and calls themselves.
    earlier = Event.objects.filter(target=OuterRef("target"), number__lt=OuterRef("number"))
    begun = own.filter(~Exists(earlier), target__regex="^(task|call):")
    name = json.dumps(person.username, ensure_ascii=False)
    kinds = [
        own,
        Event.objects.filter(target__in=begun.values("target")),
        Event.objects.filter(target__in=[f"user:{person.pk}", *private_targets(person)]),
        Event.objects.filter(payload__json__contains=f'"user": {name}').exclude(target__startswith="call:"),
    ]
    return sorted({number for events in kinds for number in erasable(events)})


def inventory(person: User) -> dict[str, int]:
    """What an erasure would remove, in words for whoever confirms it."""
    collections = private_collections(person)
    return {
        gettext_noop("Conversations"): person.conversations.count(),
        gettext_noop("Tasks, with their steps and traces"): Task.objects.filter(user=person).count(),
        gettext_noop("Tool calls, with their cards and results"): Call.objects.filter(user=person).count(),
        gettext_noop("Files"): StoredFile.objects.filter(user=person).count(),
        gettext_noop("Notices sent or received"): Notice.objects.filter(Q(sender=person) | Q(recipient=person)).count(),
        gettext_noop("Playbooks, shared ones too"): person.playbooks.count(),
        gettext_noop("Schedules and watchers"): person.schedules.count(),
        gettext_noop("Requests in approval chains"): person.requests.count(),
        gettext_noop("Preferences"): person.preferences.count(),
        gettext_noop("Connected accounts"): Account.objects.filter(user=person).count(),
        gettext_noop("API tokens"): person.tokens.count(),
        gettext_noop("Sessions"): sessions_of(person).count(),
        gettext_noop("Private collections"): collections.count(),
        gettext_noop("Documents in those collections"): Document.objects.filter(collection__in=collections).count(),
        gettext_noop("Details of audit events"): len(details_of(person)),
    }
