from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PermissionsConfig(AppConfig):
    name = "permissions"
    verbose_name = _("People and rights")

    def ready(self) -> None:
        from permissions.directory.names import directory
        from privacy.logs import known_names

        known_names.read = directory
