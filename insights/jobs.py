from contextlib import suppress

from celery import shared_task

from knowledge.inference.client import InferenceUnavailable


@shared_task(name="insights.tidy")
def tidy() -> None:
    from insights import gaps
    from insights.forgetting import leftovers, retention
    from knowledge.inference import hosted

    retention.remove_expired_sessions()
    retention.apply_retention()
    gaps.forget_old()
    hosted.forget_old_requests()
    leftovers.remove_files_without_rows()


@shared_task(name="insights.count")
def count() -> None:
    from insights import gaps
    from insights.counting import collector

    collector.collect()
    with suppress(InferenceUnavailable):  # The next turn tries again.
        gaps.group_some()


@shared_task(name="insights.evaluate")
def evaluate() -> None:
    from insights import evaluating

    evaluating.advance()
