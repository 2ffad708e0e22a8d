from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SqlConfig(AppConfig):
    name = "tools.builtin.sql"
    verbose_name = _("Databases")

    def ready(self) -> None:
        from tools.builtin.sql.stored import declared_fields
        from tools.plugin.admin import FIELD_SOURCES

        FIELD_SOURCES.append(declared_fields)
