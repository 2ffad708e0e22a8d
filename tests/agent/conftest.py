import pytest

from agents import cards, conversations, loop
from agents.progress import Progress
from permissions.models import User


@pytest.fixture
def run(db, settings, model):
    """Runs the loop in this process, so that each test can set its own models. It decides every card the same way."""
    settings.CHAT_BASE_URL, settings.TASK_LEASE_SECONDS = model.url, 600

    def run_to_the_end(message, user="intern", after=None, approve=True, **more):
        user = User.objects.get(username=user) if isinstance(user, str) else user
        task = conversations.start_task(
            message, conversation=after and after.task.conversation_id, acting_user=user, **more
        )
        loop.run_task(task.pk)
        while waiting := [card for card in Progress.of(task).cards if card.status == "pending"]:
            cards.decide(waiting[0].pk, approve=approve, digest=waiting[0].digest, acting_user=user)
            loop.run_task(task.pk)
        task.refresh_from_db()
        return Progress.of(task)

    return run_to_the_end
