from django.apps import AppConfig


class WorkMateConfig(AppConfig):
    name = "workmate"

    def ready(self) -> None:
        # Makes this Celery app the one that every process enqueues on.
        import workmate.celery  # noqa: F401
