from typing import Any

from celery import shared_task, signals

from agents.llm.choice import configured_endpoint


# Imported late in both, so that the indexer and beat never load the loop.
@shared_task(name="agents.run_task")
def run_task(task_id: str) -> None:
    from agents import loop

    loop.run_task(task_id)


@shared_task(name="agents.sweep")
def sweep() -> None:
    from agents import sweeper

    sweeper.sweep()


@signals.celeryd_after_setup.connect
def _load_before_the_first_task(instance: Any, **_: Any) -> None:
    if "agent" in instance.app.amqp.queues.consume_from:
        import agents.loop

        if configured_endpoint():
            import agents.llm.wire  # noqa: F401
