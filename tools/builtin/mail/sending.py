"""Sends a draft at most once.

SMTP cannot be asked what it has taken, so the mailbox keeps the record: a note goes into Drafts before the mail
leaves, and is removed once the mail is in Sent or was plainly refused. Either one stops another attempt.
"""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from common.translation.messages import Message, join
from tools.builtin.mail import composing
from tools.builtin.mail.account import own_address
from tools.builtin.mail.mailbox import FAULTS, Mailbox, opened
from tools.builtin.mail.outputs import Draft, Letter, SentMail
from tools.builtin.mail.smtp import signed_in
from tools.plugin import Context, Preview, Result, ToolError
from tools.plugin.helpers.mail_addresses import domain_of, outside_warning

ANY_FAULT = (*FAULTS, OSError, ToolError)


class Sending:
    def __init__(self, reference: str, context: Context) -> None:
        self.context = context
        recalled = context.recall(reference, made_by=("draft_mail", "draft_reply"))
        self.draft = Draft.model_validate(recalled.data)
        # An edit keeps the original's id, so the mailbox knows it even if a restore has lost the edit.
        key = sha256(f"{context.user.username} {recalled.origin.first_draft or reference}".encode()).hexdigest()[:32]
        self.message_id = f"<{key}@{domain_of(self.draft.sender)}>"
        self.note_id = f"<{key}.attempt@{domain_of(self.draft.sender)}>"

    def preview(self) -> Preview:
        draft = self.draft
        if draft.sender != own_address(self.context):
            raise ToolError.argument("This was drafted for another mail account.", "Draft it again.")
        with opened(self.context) as mailbox:
            self._refuse_if_sent(mailbox)
            if _holding(mailbox, "drafts", self.note_id):
                raise _possibly_sent()
        return Preview(
            action=Message("Send the mail “{subject}”", subject=draft.subject),
            affects=[
                Message("It goes to {recipients}.", recipients=", ".join(draft.recipients)),
                *outside_warning(draft.recipients, draft.sender),
            ],
            reversible=False,
            undo_note="A mail cannot be called back.",
            after=Letter.model_validate(dict(draft)),
            recipients=list(draft.recipients),
            own_values=self._own_values(),
        )

    def _own_values(self) -> list[str]:
        """A reply takes its subject and its addresses from the original. Those of colleagues need no check."""
        draft = self.draft
        colleagues = [one for one in (*draft.to, *draft.cc) if domain_of(one) == domain_of(draft.sender)]
        return [draft.sender, *draft.attachments, *([draft.subject, *colleagues] if draft.answers else [])]

    def execute(self) -> Result[SentMail]:
        draft = self.draft
        message = composing.composed(draft, map(self.context.open_file, draft.files), self.message_id, self.context)
        content = message.as_bytes()
        composing.add_addresses(message, "Bcc", draft.bcc)  # Only in the sender's own copy.
        with opened(self.context) as mailbox, signed_in(self.context) as submission:
            submission.begin()
            refused = submission.address_to(draft.recipients)
            note = self._claim(mailbox)
            try:
                self._refuse_if_sent(mailbox)
                submission.transmit(content)
            except ToolError:
                _withdraw(mailbox, note)
                raise
            composing.note_refused(message, refused)
            unfiled = self._file(mailbox, message.as_bytes(), note)
        return self._result(refused, unfiled)

    def _result(self, refused: dict[str, str], unfiled: Sequence[str] = ()) -> Result[SentMail]:
        draft = self.draft
        accepted = [one for one in draft.recipients if one not in refused]
        outcome, way = Message("The mail server took it for every recipient."), []
        if refused:
            outcome = Message("The mail server took it for some recipients only.")
            way.append(Message("Some recipients did not get it. To reach them, draft a new mail to them alone."))
        unsent = (
            Message("Not sent to {address}: {reason}.", address=one, reason=Message(why))
            for one, why in refused.items()
        )
        not_done = (*unsent, *unfiled)
        outcome = join(" ", [outcome, *not_done])
        sent = SentMail(subject=draft.subject, outcome=outcome, accepted=accepted, refused=list(refused))
        return Result(sent, object=self.message_id, next_actions=tuple(way), not_done=not_done)

    def find(self) -> Result[SentMail] | None:
        with opened(self.context) as mailbox:
            if not (copies := _holding(mailbox, "sent", self.message_id)):
                return None
            headers = mailbox.fetch(copies, f"HEADER.FIELDS ({composing.REFUSED})")
        for copy in headers:
            if (refused := composing.refused_in(copy.content)) is not None:
                return self._result(refused)
        outcome = Message("It is in Sent. Whether the server refused some of its recipients is not known.")
        sent = SentMail(subject=self.draft.subject, outcome=outcome, accepted=[], refused=[])
        return Result(sent, object=self.message_id, not_done=(outcome,))

    def _refuse_if_sent(self, mailbox: Mailbox) -> None:
        if _holding(mailbox, "sent", self.message_id):
            raise ToolError("conflict", "This draft was already sent.", way_forward="Do not send it again.")

    def _claim(self, mailbox: Mailbox) -> int:
        """Of two attempts at the same moment, the one whose note came first goes on."""
        attempt = self.context.idempotency_key
        _store(mailbox, "drafts", composing.note_of_attempt(self.draft, self.note_id, attempt, self.context))
        notes = mailbox.fetch(_holding(mailbox, "drafts", self.note_id), "HEADER.FIELDS (X-WORKMATE-ATTEMPT)")
        if not (own := [one.uid for one in notes if attempt.encode() in one.content]):
            raise ToolError.upstream("The mailbox did not keep a record of this mail, so it was not sent.")
        if max(own) != min(one.uid for one in notes):
            _withdraw(mailbox, max(own))
            raise _possibly_sent()
        return max(own)

    def _file(self, mailbox: Mailbox, copy: bytes, note: int) -> list[str]:
        """Keeps a copy in Sent.

        The mail has been sent by now, so a failure here must not be reported as one to send it.
        """
        try:
            if not _holding(mailbox, "sent", self.message_id):  # Some servers file it themselves.
                _store(mailbox, "sent", copy)
        except ANY_FAULT:
            return [Message("No copy could be saved in Sent.")]
        _withdraw(mailbox, note)
        try:
            if self.draft.answers:
                mailbox.flag(mailbox.select_by_id(self.draft.answers, to_change=True), "\\Answered")
        except ANY_FAULT:
            return [Message("The original could not be marked as answered.")]
        return []


def _holding(mailbox: Mailbox, use: str, message_id: str) -> list[int]:
    if not (folder := mailbox.folder_for(use)):
        return []
    mailbox.select(folder)
    return mailbox.search(terms=[("HEADER Message-ID", message_id)])


def _store(mailbox: Mailbox, use: str, content: bytes) -> None:
    mailbox.append(mailbox.folder_for(use) or mailbox.create(use.title()), content)


def _withdraw(mailbox: Mailbox, note: int) -> None:
    with suppress(*ANY_FAULT):  # A note that stays only errs on the safe side.
        mailbox.select(str(mailbox.folder_for("drafts")), to_change=True)
        mailbox.remove(note)


def _possibly_sent() -> ToolError:
    message = Message("An earlier attempt to send this draft may have got through, so it is not sent again.")
    return ToolError("conflict", message, way_forward="Only a recipient can say whether it arrived.")
