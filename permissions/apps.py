from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PermissionsConfig(AppConfig):
    name = "permissions"
    verbose_name = _("People and rights")

    def ready(self) -> None:
        from audit.log_names import known_names
        from permissions.directory import directory

        known_names.read = directory
