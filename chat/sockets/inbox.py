"""Keeps a page's badge, and its browser notices, up to date."""

from contextlib import aclosing
from typing import Any

from agents.streaming.subscriber import listen
from chat.inbox.items import inbox_of
from chat.sockets.base import Socket
from common.pubsub import approvers_channel, inbox_channel
from permissions.models import User
from permissions.rights import rights_of

QUIET_SECONDS = 120


class InboxSocket(Socket):
    async def follow(self, user_id: int) -> None:
        roles = await self.read(lambda user: rights_of(user).role_ids)
        channels = [inbox_channel(user_id), *map(approvers_channel, roles)]
        async with aclosing(listen(channels, user_id, quiet_seconds=QUIET_SECONDS)) as updates:
            async for _ in updates:
                await self.send_json({"items": await self.read(_items)})


def _items(user: User) -> list[dict[str, Any]]:
    return [
        {"key": one.key, "what": one.what, "url": one.url, "conversation": one.conversation, "ended": one.has_ended}
        for one in inbox_of(user).items
    ]
