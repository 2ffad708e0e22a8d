"""The part of an answer that is still being written."""

from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from agents.grounding.citations import without_invented
from chat.rendering import markdown

OPEN_BLOCKS = 2  # More text can join the last block to the one before it, as `2` becomes `2.` in a list.


def answer_html(text: str, allowed_links: markdown.AllowedLinks) -> SafeString:
    return markdown.render(without_invented(text, len(allowed_links.source_links))[0], allowed_links)


@dataclass
class PartialAnswer:
    """Finished blocks are rendered once, so that the work for each word does not grow with the answer."""

    text: str
    allowed_links: markdown.AllowedLinks
    finished_blocks: int = 0

    def patch(self) -> dict[str, Any]:
        """What to send the page: how many of its blocks to keep, and the HTML that follows them."""
        blocks = markdown.blocks(
            without_invented(self.text, len(self.allowed_links.source_links))[0], self.allowed_links
        )
        patch = {"keep": self.finished_blocks, "blocks": "".join(html for _, html in blocks)}
        if len(blocks) > OPEN_BLOCKS and "\r" not in self.text:
            self.text = self.text.split("\n", blocks[-OPEN_BLOCKS][0])[-1]
            self.finished_blocks += len(blocks) - OPEN_BLOCKS
        return patch
