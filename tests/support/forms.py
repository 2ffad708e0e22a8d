"""Forms as a browser sends them."""

from collections import defaultdict

import lxml.html

STALE = "was changed after you opened"


def form_in(page, holding):
    """What the form that holds a control of that name would send, untouched."""
    [form] = lxml.html.fromstring(page.text).xpath(f"//form[.//*[@name='{holding}']][not(@id='logout-form')]")[-1:]
    sent = defaultdict(list)
    for name, value in form.form_values():
        sent[name].append(value.removeprefix("\n").replace("\n", "\r\n"))
    return dict(sent)


def admin_form(page):
    return form_in(page, "csrfmiddlewaretoken")
