from django.apps import AppConfig


class ImportedConfig(AppConfig):
    name = "tools.imported"
    verbose_name = "Tools without code"
