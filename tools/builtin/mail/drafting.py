from common.translation.messages import Message
from tools.builtin.mail.account import own_address
from tools.builtin.mail.inputs import MAX_RECIPIENTS, Content, NewMail, Reply
from tools.builtin.mail.mailbox import opened
from tools.builtin.mail.outputs import Draft
from tools.builtin.mail.reading import fetch_one
from tools.builtin.mail.received import HEADERS, MAX_SUBJECT, Headers
from tools.plugin import Context, Result, ToolError
from tools.plugin.cutting import Cutter
from tools.plugin.helpers.mail_addresses import distinct, is_address, outside_warning

MAX_ATTACHED_MEGABYTES = 18  # About 25 once encoded, which is what most servers take.
NOT_SENT = Message("Nothing is sent yet. To send it, give this result's reference to send_mail.")


def new_mail(given: NewMail, context: Context) -> Result[Draft]:
    draft = _draft(given, context, given.to, [], given.subject)
    return Result(draft, next_actions=(NOT_SENT, *outside_warning(draft.recipients, draft.sender)))


def reply(given: Reply, context: Context) -> Result[Draft]:
    with opened(context) as mailbox:
        original = Headers(fetch_one(mailbox, mailbox.select_by_id(given.mail_id), HEADERS).content)
    own, author = own_address(context), original.sender.email
    to = original.to if author.lower() == own.lower() else original.reply_to or [author]
    others = distinct([*original.to, *original.cc], without=[own]) if given.reply_all else []
    if not to or not all(map(is_address, [*to, *others])):
        raise ToolError.argument("This mail has an address that cannot be answered.", "Use draft_mail instead.")
    subject = Cutter(context, original.names).start_of(original.subject, MAX_SUBJECT)
    is_marked = subject.lower().startswith(("re:", "回复:", "回复：", "答复:", "答复："))
    draft = _draft(given, context, to, others, subject if is_marked else f"Re: {subject}".strip())
    draft.answers, draft.thread = given.mail_id, original.thread
    is_diverted = original.reply_to and distinct(to, without=[author]) and author.lower() != own.lower()
    warnings = outside_warning(draft.recipients, own)
    if is_diverted:
        diverted = Message("{author} asked for replies to go to {addresses}.", author=author, addresses=", ".join(to))
        warnings.insert(0, diverted)
    return Result(draft, next_actions=(NOT_SENT, *warnings), personal=original.names)


def _draft(given: Content, context: Context, to: list[str], others: list[str], subject: str) -> Draft:
    references = list(dict.fromkeys(given.attachments))
    files = [context.open_file(one) for one in references]
    if sum(len(one.content) for one in files) > MAX_ATTACHED_MEGABYTES * 2**20:
        raise ToolError.argument("The attachments are larger than {size} MB in all.", size=MAX_ATTACHED_MEGABYTES)
    cc = distinct([*others, *given.cc], without=to)
    draft = Draft(
        sender=own_address(context),
        to=distinct(to),
        cc=cc,
        bcc=distinct(given.bcc, without=[*to, *cc]),
        subject=subject,
        body=given.body,
        attachments=[f"{one.name} ({len(one.content):,} bytes)" for one in files],
        files=references,
    )
    if len(draft.recipients) > MAX_RECIPIENTS:
        raise ToolError.argument("A mail can have at most {count} recipients.", count=MAX_RECIPIENTS)
    return draft
