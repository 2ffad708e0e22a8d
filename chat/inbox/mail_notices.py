"""Mails people about inbox items that they have not seen, if they asked for it. No mail quotes their work."""

import logging
from collections import Counter
from datetime import datetime, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from agents.conversations.tasks import language_of
from agents.models import RequestStep, Task
from chat.inbox.items import inbox_of
from permissions.models import User
from tools.models import Confirmation, Notice

logger = logging.getLogger(__name__)
UNSEEN_FOR = timedelta(minutes=3)


def mail_notices() -> None:
    until, since, person = timezone.now() - UNSEEN_FOR, OuterRef("mailed_until"), OuterRef("pk")
    has_news = (
        Exists(Task.objects.filter(user=person, state=Task.State.WAITING, waiting_since__gt=since))
        | Exists(Task.objects.filter(user=person, is_unread=True, finished_at__gt=since))
        | Exists(Notice.objects.filter(recipient=person, dismissed_at=None, created_at__gt=since))
        | Exists(Confirmation.objects.filter(status="pending", approver_role__isnull=False, created_at__gt=since))
        | Exists(RequestStep.objects.filter(status="open", opened_at__gt=since))
    )
    due = User.objects.filter(~Q(email=""), is_active=True, mailed_until__lt=until)
    for user in due.filter(has_news):
        # If the server cannot be reached this rolls back, and the next run tries again.
        with transaction.atomic():
            if due.filter(pk=user.pk, mailed_until=user.mailed_until).update(mailed_until=until):
                _mail(user, until)


def _mail(user: User, until: datetime) -> None:
    with translation.override(language_of(user)):
        assert user.mailed_until
        news = Counter(one.what for one in inbox_of(user).items if user.mailed_until < one.at <= until)
        if not news:
            return
        lines = [what if count == 1 else f"{what} ({count})" for what, count in news.items()]
        link = [settings.PUBLIC_URL + reverse("inbox")] if settings.PUBLIC_URL else []
        body = "\n\n".join(["\n".join(lines), *link, _("You can turn these mails off under Settings.")])
        try:
            send_mail(_("News in your WorkMate inbox"), body, None, [user.email])
        except (SMTPRecipientsRefused, SMTPDataError):
            logger.warning("The mail server refused a notice for user %s", user.pk)
