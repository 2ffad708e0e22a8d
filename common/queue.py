"""Wakes a Celery worker once the work that waits for it is committed."""

import logging

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def enqueue_after_commit(job: str, *arguments: str, queue: str) -> None:
    def wake() -> None:
        try:
            current_app.send_task(
                job, arguments, queue=queue, argsrepr="", kwargsrepr="", declare=[], retry=False, ignore_result=True
            )
        except Exception as error:
            logger.warning("Could not enqueue %s, so it waits for the sweeper: %s", job, error)

    transaction.on_commit(wake)
