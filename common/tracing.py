"""OpenTelemetry spans, made only if an endpoint is set. They hold names, outcomes and times, and never content."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from common.logs import current_task


@cache
def _tracer() -> Any:
    if not (os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")):
        return None
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor
    from opentelemetry.sdk.trace.id_generator import RandomIdGenerator

    class TaskTraceIds(RandomIdGenerator):
        """So that a task is one trace, however often it pauses."""

        def generate_trace_id(self) -> int:
            return int(current_task.get().replace("-", "") or "0", 16) or super().generate_trace_id()

    # Not the global provider, through which libraries would add spans that do hold content.
    resource = Resource.create({"service.name": os.environ.get("OTEL_SERVICE_NAME", "workmate")})
    provider = TracerProvider(resource=resource, id_generator=TaskTraceIds())
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    return provider.get_tracer("workmate")


@contextmanager
def span(name: str) -> Iterator[dict[str, str | int]]:
    """Yields a dictionary for the span's attributes."""
    attributes: dict[str, str | int] = {}
    if not (tracer := _tracer()):
        yield attributes
        return
    with tracer.start_as_current_span(name, record_exception=False, set_status_on_exception=False) as current:
        try:
            yield attributes
        except Exception as error:
            from opentelemetry.trace import StatusCode

            current.set_status(StatusCode.ERROR, type(error).__name__)
            raise
        finally:
            current.set_attributes(attributes)
