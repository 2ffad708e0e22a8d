from contextlib import suppress
from hashlib import sha256

import httpx2
from django.core.cache import cache
from pydantic import BaseModel, Field
from pydantic_core import to_json
from redis import RedisError

from common.translation.messages import Message, join
from tools.builtin.messages.services import BUSY_CODES, SERVICES, SETUP_CODES, Answer, Body, ServiceName
from tools.plugin import Access, Arguments, Context, Link, Options, Preview, Result, SignIn, System, ToolError, tool
from tools.plugin.outputs import Wording

_RETIRED = Message("This is a retired Teams connector, which accepts messages without delivering them.")


class GroupOptions(Options):
    service: ServiceName = Field(description="For a signed Feishu or DingTalk bot, enter its secret as the token.")


def _is_retired(link: Link) -> bool:
    return httpx2.URL(link.address).host.endswith(("webhook.office.com", "outlook.office.com"))


def _probe(context: Context) -> Access:
    link = context.link
    if _is_retired(link):
        return Access(warnings=(join(" ", [_RETIRED, Message("Use a Workflows address.")]),))
    link.client().head(httpx2.URL(link.address).copy_with(raw_path=b"/"))
    return Access(notes=("Its host answers. Only a real post shows whether the webhook itself works.",))


CHAT_GROUP = System(
    name="chat-group",
    title="Group chat",
    address_example="https://open.feishu.cn/open-apis/bot/v2/hook/...",
    sign_ins=(SignIn.NONE, SignIn.TOKEN),
    secret_address=True,
    options=GroupOptions,
    probe=_probe,
)


class NewPost(Arguments):
    group: str = Field(max_length=60, description="The group.")
    text: str = Field(max_length=12_000, description="The whole message, as plain text.")


class Posted(BaseModel):
    group: str
    outcome: Wording


def _service_name(link: Link) -> ServiceName:
    assert isinstance(link.options, GroupOptions)
    return link.options.service


def _body(post: NewPost, context: Context) -> Body:
    """The service shows a bot as the sender, so the text names the person."""
    name = _service_name(context.link)
    service = SERVICES[name]
    body = service.body(f"{post.text}\n\n— {context.user.get_full_name()}, via WorkMate")
    size = len(body["text"]["content"].encode() if service.limit_is_on_text else to_json(body))
    if size > service.max_bytes:
        problem = Message(
            "The message takes {size:,} bytes, and {service} accepts {most:,}.",
            size=size,
            service=name,
            most=service.max_bytes,
        )
        raise ToolError.argument(problem, "Shorten it. A Chinese character takes three bytes.")
    if _is_retired(context.link):
        raise ToolError("upstream", _RETIRED, way_forward="Ask an administrator to use a Workflows address.")
    return body


def preview_post(arguments: NewPost, context: Context) -> Preview:
    _body(arguments, context)
    return Preview(
        action=Message("Post to “{group}” on {service}", group=arguments.group, service=_service_name(context.link)),
        affects=["Everyone in the group can read it.", "It is signed with your name."],
        reversible=False,
    )


def _busy(name: str) -> ToolError:
    way = Message("Nothing was posted. Wait a minute, then ask again.")
    return ToolError(
        "upstream", "{service} takes no more messages for now.", way_forward=way, retryable=True, service=name
    )


def _is_under_rate_limit(link: Link, per_minute: int) -> bool:
    """One message too many blocks a DingTalk bot for ten minutes."""
    group = sha256(link.address.encode()).hexdigest()
    with suppress(RedisError):
        return any(cache.add(f"posts:{group}:{slot}", 1, timeout=61) for slot in range(per_minute))
    return True


@tool(
    title="Post to a group",
    worded=("outcome",),
    suggestion="Help me write a post for a group chat",
    use_when="someone wants a message or report posted to a team's group chat.",
    not_for="one person (notify_colleague) or mail.",
    cannot="read, edit or withdraw messages, mention people, or attach files.",
    aliases=("send to the channel", "Slack", "Teams", "发到群里", "群消息", "飞书", "钉钉", "企业微信"),
    group="messages",
    version=1,
    label="messages.post",
    effect="write",
    system=CHAT_GROUP,
    connection_argument="group",
    preview=preview_post,
)
def post_to_group(arguments: NewPost, context: Context) -> Result[Posted]:
    """Posts a text message to a named group chat."""
    link, body = context.link, _body(arguments, context)
    name = _service_name(link)
    service, url = SERVICES[name], httpx2.URL(link.address)
    if not _is_under_rate_limit(link, service.per_minute):
        raise _busy(name)
    if link.secret:
        body |= service.signed_body(link.secret)
        url = url.copy_merge_params(signed) if (signed := service.signed_query(link.secret)) else url
    answer = link.client().post(url, json=body)
    code = Answer.model_validate_json(answer.content).code if service.answers_with_code and answer.is_success else 0
    if answer.status_code == 429 or code in BUSY_CODES:
        raise _busy(name)
    if answer.status_code in (401, 403, 404, 410) or code in SETUP_CODES:
        problem = Message(
            "{service} refused the webhook's address, signature or keyword (code {code}).",
            service=name,
            code=code or answer.status_code,
        )
        raise ToolError.permission(problem, "Nothing was posted. Ask an administrator to check the connection.")
    if code:
        raise ToolError.upstream(Message("{service} refused the message (code {code}).", service=name, code=code))
    is_queued = answer.raise_for_status().status_code == 202
    outcome = (
        Message("{service} accepted it, and does not confirm delivery.", service=name)
        if is_queued
        else Message("Posted.")
    )
    return Result(Posted(group=arguments.group, outcome=outcome))
