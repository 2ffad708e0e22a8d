import pytest

from insights.models import Review
from tests.insights.test_review import corrected  # noqa: F401
from tests.support.forms import STALE, form_in


@pytest.mark.usefixtures("counting")
def test_an_old_page_overwrites_no_newer_verdict(reviewer, corrected):  # noqa: F811
    sent = form_in(reviewer.get(address := f"/admin/console/review/{corrected.pk}/"), "note") | {"next": ""}
    reviewer.post(address, sent | {"cause": "model", "note": "Theirs"})
    refused = reviewer.post(address, sent | {"cause": "model", "note": "Mine"})
    assert (STALE in refused.text, form_in(refused, "note")["note"]) == (True, ["Mine"])
    assert Review.objects.get(pk=corrected.pk).note == "Theirs"
