# Build from the project's root: docker build -f docker/Dockerfile -t workmate .
FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/workmate
COPY . /source
# PyTorch only converts the search models. An index with its CPU build makes the image several GB smaller.
ARG PIP_EXTRA_INDEX_URL
RUN /opt/workmate/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim-bookworm
COPY --from=build /opt/workmate /opt/workmate
RUN useradd --uid 10001 --create-home workmate \
    && install -d -o workmate -g workmate -m 700 /data /data/secrets /home/workmate/.cache
USER 10001
ENV PATH=/opt/workmate/bin:$PATH WORKMATE_HOME=/data
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=10m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://localhost:8000/healthz')"]
ENTRYPOINT ["workmate"]
CMD ["up", "--host", "0.0.0.0"]
