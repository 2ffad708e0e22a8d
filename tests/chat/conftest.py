import pytest

from agents.models import Conversation, Step, Task


@pytest.fixture
def person(live, make_user, unique):
    """An employee of the support desk, with no conversation yet."""
    return make_user(department="Support", name=f"Kim {unique}", email=f"{unique}@larkspur.example")


@pytest.fixture
def page(page_of, person):
    return page_of(person)


@pytest.fixture
def talked(person):
    """Stores a conversation of finished turns, each a message and its answer."""

    def store(*turns, title=None):
        conversation = Conversation.objects.create(user=person, title=title or turns[0][0])
        ended = {"conversation": conversation, "user": person, "state": "done", "finished_at": conversation.created_at}
        tasks = Task.objects.bulk_create(Task(message=said, answer=answer, **ended) for said, answer in turns)
        Step.objects.bulk_create(Step(task=task, number=0, text=task.answer) for task in tasks)
        return conversation

    return store
