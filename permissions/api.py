from functools import cache
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import serializers

from permissions.sign_in.authentication import BearerAuthentication


@cache
def built_once(kind: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """Building its fields takes longer than using them. It holds no request's data, so threads can share it."""
    return kind()


def valid_input(shape: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    if data is None:  # DRF would name no field.
        raise serializers.ValidationError({"non_field_errors": ["No data provided"]})
    return dict(built_once(shape).run_validation(data))


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearer"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
