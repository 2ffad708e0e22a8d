from django.apps import AppConfig


class SqlConfig(AppConfig):
    name = "tools.builtin.sql"
    verbose_name = "Databases"

    def ready(self) -> None:
        from tools.builtin.sql.stored import declared_fields
        from tools.plugin.admin import FIELD_SOURCES

        FIELD_SOURCES.append(declared_fields)
