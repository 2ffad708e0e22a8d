from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from agents.conversations.organising import mark_read
from chat.inbox.items import inbox_of
from chat.pages.decorators import page
from chat.rendering.cards import card_view
from permissions.models import User
from tools.approvals.confirmations import second_approvals

DECIDED_CARDS_STAY = timedelta(minutes=30)


@page("GET", "HEAD", "POST")
def inbox(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        mark_read(None, acting_user=user)
        return redirect("inbox")
    cards = [card_view(card) for card in second_approvals(user, timezone.now() - DECIDED_CARDS_STAY)]
    return render(request, "chat/inbox.html", {"inbox": inbox_of(user), "cards": cards})
