from celery import shared_task
from django.core.management import call_command


@shared_task(name="insights.tidy")
def tidy() -> None:
    from insights.forgetting import leftovers, retention

    call_command("clearsessions")
    leftovers.remove_files_without_rows()
    retention.apply_retention()
