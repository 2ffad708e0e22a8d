import json
from typing import Any

from django.db import models


class OrderedJSONField(models.JSONField):
    """Keeps keys in the order that the tool gave, which people read on cards and in tables. jsonb would sort them."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value, ensure_ascii=False)
