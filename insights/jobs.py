from contextlib import suppress

from celery import shared_task

from knowledge.inference.client import InferenceUnavailable


@shared_task(name="insights.tidy")
def tidy() -> None:
    from insights.figures import gaps
    from insights.retention import expiry, leftovers
    from knowledge.inference import hosted

    expiry.remove_expired_sessions()
    expiry.apply_retention()
    gaps.forget_old()
    hosted.forget_old_requests()
    leftovers.remove_files_without_rows()


@shared_task(name="insights.count")
def count() -> None:
    from insights.figures import gaps
    from insights.figures.counting import collector

    collector.collect()
    with suppress(InferenceUnavailable):  # The next turn tries again.
        gaps.group_some()


@shared_task(name="insights.evaluate")
def evaluate() -> None:
    from insights.evaluation.runs import advance

    advance()
