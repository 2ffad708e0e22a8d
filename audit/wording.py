"""Lets the layers below the sentence catalogue show stored English in the reader's language."""

from django.conf import settings
from django.utils.module_loading import import_string


def translated(text: str) -> str:
    return str(import_string(settings.SENTENCE_TRANSLATOR)(text))
