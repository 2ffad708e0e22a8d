import json
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management.commands import makemessages

from workmate.translation.refusal_wording import sentences_below
from workmate.translation.tool_wording import own_wording


class Command(makemessages.Command):
    """Also finds the templates of `Message` and of our errors, and the words that our tools declare."""

    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Message"]

    def handle(self, *args: Any, **options: Any) -> None:
        # xgettext reads only the files below the current folder.
        with NamedTemporaryFile("w", encoding="utf-8", dir=".", prefix="_tool_wording_", suffix=".py") as file:
            for text in sorted(own_wording()):
                print(f'pgettext("tool", {json.dumps(text, ensure_ascii=False)})', file=file, flush=True)
            for text in sorted(sentences_below(Path())):
                print(f"gettext({json.dumps(text, ensure_ascii=False)})", file=file, flush=True)
            super().handle(*args, **options)
