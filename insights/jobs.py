from contextlib import suppress

from celery import shared_task

from knowledge.inference.client import InferenceUnavailable


@shared_task(name="insights.tidy")
def tidy() -> None:
    from insights.figures import gaps
    from insights.retention import expiry, orphan_files
    from knowledge.inference import hosted

    expiry.remove_expired_sessions()
    expiry.apply_retention()
    gaps.delete_old()
    hosted.delete_old_requests()
    orphan_files.remove_files_without_rows()


@shared_task(name="insights.count")
def count() -> None:
    from insights.figures import gaps
    from insights.figures.counting import collector

    collector.collect()
    with suppress(InferenceUnavailable):  # The next turn tries again.
        gaps.group_batch()


@shared_task(name="insights.evaluate")
def evaluate() -> None:
    from insights.evaluation.runs import advance

    advance()
