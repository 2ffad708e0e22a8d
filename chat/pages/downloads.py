import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(content: str, *, title: str, suffix: str, kind: str) -> HttpResponse:
    name = re.sub(r"[^\w -]+", " ", title).strip() or "WorkMate"
    headers = {"Content-Disposition": content_disposition_header(True, name + suffix)}
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=headers)
