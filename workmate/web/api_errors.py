"""Turns the refusals of the layers below into API replies."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.http import Http404
from rest_framework import exceptions, views
from rest_framework.response import Response

from agents.conversations.tasks import TooManyTasks
from common.translation.sentences import translated
from knowledge.inference.client import InferenceUnavailable
from tools.approvals.confirmations import Conflict


def explain_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case ObjectDoesNotExist() | Http404():
            error = exceptions.NotFound()
        case ValidationError():
            return Response({"detail": " ".join(map(translated, error.messages))}, status=400)
        case Conflict():
            return Response({"detail": translated(str(error))}, status=409)
        case TooManyTasks():
            return Response({"detail": translated(str(error))}, status=429, headers={"Retry-After": "10"})
        case InferenceUnavailable():
            return Response({"detail": translated(str(error))}, status=503, headers={"Retry-After": "5"})
    if (response := views.exception_handler(error, context)) and "detail" in response.data:
        response.data["detail"] = translated(str(response.data["detail"]))
    return response
