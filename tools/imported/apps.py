from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ImportedConfig(AppConfig):
    name = "tools.imported"
    verbose_name = _("Tools without code")
