"""The steps and files in a conversation's export. Like any download, it checks the person's present rights."""

from base64 import b64encode
from dataclasses import dataclass, field, replace

from pydantic_core import to_json

from agents.grounding.citations import Source, sources_of
from agents.runtime.progress import Progress
from chat.rendering.calls import Action, action_view
from chat.rendering.cards import Card, card_view
from chat.rendering.related_tools import RelatedTools
from permissions.models import User
from permissions.rights import rights_of
from tools.approvals import drafts
from tools.catalogue.registry import title_of
from tools.models import Call
from tools.plugin.helpers.tables import as_csv, columns_of, file_name
from tools.results.store import ResultStore

MAX_FILE_MEGABYTES = 50  # Of all the files in one export.
_PICTURES = {"png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "svg": "image/svg+xml"}


@dataclass(frozen=True)
class ExportedFile:
    name: str
    content: str = ""  # In Base64. Empty if it is left out.
    picture_type: str = ""
    is_closed: bool = False


@dataclass(frozen=True)
class ExportedStep:
    call: Call
    title: str
    is_closed: bool = False
    card: Card | None = None
    action: Action | None = None
    files: list[ExportedFile] = field(default_factory=list)


class Exporter:
    def __init__(self, user: User) -> None:
        self.store, self.bytes_left = ResultStore(user, rights_of(user)), MAX_FILE_MEGABYTES * 2**20

    def steps_of(self, progress: Progress) -> list[ExportedStep]:
        return [self._step(call) for call in progress.work]

    def citations_of(self, progress: Progress) -> list[Source]:
        """A source that the person may no longer read keeps only its name, so that its citation still works."""
        still_open = sources_of(call for call in progress.work if self.store.access.covers(call.grants))
        cited = ((key, source) for key, source in progress.sources.items() if source in progress.citations)
        return [source if key in still_open else replace(source, text="") for key, source in cited]

    def _step(self, call: Call) -> ExportedStep:
        if (call.effect, call.status) == ("draft", Call.Status.SUCCEEDED):
            call = drafts.as_last_edited(call)
        if not self.store.access.covers(call.grants):
            return ExportedStep(call, title_of(call), is_closed=True)
        cards = list(call.confirmations.all())
        card = card_view(cards[-1]) if cards else None
        has_result = not card or (call.effect != "write" and call.status == Call.Status.SUCCEEDED)
        action = action_view(str(call.pk), call.tool, call.arguments, call, RelatedTools(dict)) if has_result else None
        files = [self.file(one["reference"], one["name"]) for one in call.envelope.get("files", ())]
        return ExportedStep(call, title_of(call), card=card, action=action, files=self._full_result_file(call) + files)

    def _full_result_file(self, call: Call) -> list[ExportedFile]:
        """A large result's table is only a sample, so the whole goes in as a file."""
        if "counts" not in call.envelope or not (result := self.store.result(call.reference)):
            return []
        suffix, content = "json", to_json(result.data)
        if ".".join(result.path_to_rows) in call.envelope["counts"]:
            suffix, content = "csv", as_csv(result.rows, columns_of(result.rows))
        return [self._embedded(file_name(call.tool, suffix, is_partial=result.is_partial), content)]

    def file(self, reference: str, name: str) -> ExportedFile:
        if not (stored := self.store.stored_file(reference)):
            return ExportedFile(name, is_closed=True)
        if stored.size > self.bytes_left:
            return ExportedFile(stored.name)
        suffix = stored.name.rpartition(".")[2].lower()
        is_shown = suffix != "svg" or (stored.call and stored.call.effect == "draft")  # Only our own drawings.
        with stored.content.open() as content:
            return self._embedded(stored.name, content.read(), _PICTURES.get(suffix, "") if is_shown else "")

    def _embedded(self, name: str, content: bytes, picture_type: str = "") -> ExportedFile:
        if len(content) > self.bytes_left:
            return ExportedFile(name)
        self.bytes_left -= len(content)
        return ExportedFile(name, b64encode(content).decode(), picture_type)
