import sys
import threading
from typing import Any

from celery import shared_task, signals

from agents.models import Task
from agents.runtime.fair_shares import FairShares

shares = FairShares(threads=1)  # Until the worker has said how many it has.


# Each job imports its code when it runs, so that the indexer and beat never load the loop.
@shared_task(name="agents.run_task")
def run_task(task_id: str) -> None:
    """Runs the loop on a queued task, as soon as its person's fair share of the threads allows."""
    from agents.runtime import loop

    if owner := Task.objects.filter(pk=task_id, state=Task.State.QUEUED).values_list("user", flat=True).first():
        shares.serve(owner, task_id, loop.run_task)


@shared_task(name="agents.sweep")
def sweep() -> None:
    from agents.runtime import sweeper

    sweeper.sweep()


@shared_task(name="agents.resume")
def resume(task_id: str) -> None:
    from agents.subtasks import lifecycle

    lifecycle.resume(task_id)


@shared_task(name="agents.start_due")
def start_due() -> None:
    from agents.automation.schedules import scheduler

    scheduler.tick()


@shared_task(name="agents.follow_requests")
def follow_requests() -> None:
    from agents.automation.chains import workflow

    workflow.tick()


@shared_task(name="agents.tidy")
def tidy() -> None:
    from agents.runtime import trace

    trace.delete_old_traces()


@signals.worker_ready.connect
def _rank_tools_before_the_first_task(sender: Any, **_: Any) -> None:
    if "agent" in sender.app.amqp.queues.consume_from:
        from agents.prompt.toolset import warm_up

        threading.Thread(target=warm_up, daemon=True).start()


@signals.worker_shutting_down.connect
def _hand_over_between_steps(**_: Any) -> None:
    if loop := sys.modules.get("agents.runtime.loop"):
        loop.shutting_down.set()


@signals.celeryd_after_setup.connect
def _prepare_for_the_first_task(instance: Any, **_: Any) -> None:
    shares.threads = instance.concurrency
    if "agent" in instance.app.amqp.queues.consume_from:
        import agents.runtime.loop  # noqa: F401
