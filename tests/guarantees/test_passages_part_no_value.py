import json
import re

from knowledge.search.hybrid import search
from privacy.placeholders import PLACEHOLDER
from tests.guarantees.test_what_left_is_on_record import received  # noqa: F401
from tests.knowledge.conftest import make_collection  # noqa: F401


def test_a_hosted_service_gets_no_half_of_a_value_from_a_long_sentence_or_heading(received, make_collection):  # noqa: F811
    mine, values = make_collection(), "Helena Voss on +86 138 1234 5678 with Password: canary"
    sentence = " ".join(f"{'then ' * (n % 7)}{values}" for n in range(60))
    mine.add(a=f"# Helena Voss {'x' * 94}\n\n{sentence}")
    search("who has the key", acting_user=mine.owner, collection=mine.collection.pk)
    sent = PLACEHOLDER.sub("", json.dumps(received))
    assert "then" in sent and not re.findall(r"Helena|Voss|\b138\b|1234|5678|canary", sent)
