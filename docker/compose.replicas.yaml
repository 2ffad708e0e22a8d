# Laid over compose.yaml: each process as replicas, with files in S3-style storage.
x-settings: &settings
  WORKMATE_STORAGE_URL: http://workmate:${STORAGE_SECRET:?}@storage:8333/workmate
  WORKMATE_INFERENCE_URL: http://inference:8000/v1
  WORKMATE_INFERENCE_API_KEY: ${INFERENCE_KEY:?}
  WORKMATE_INFERENCE_TRUSTED: "true"

x-replica: &replica
  environment: *settings
  volumes: !override ["secrets:/data/secrets", "cache:/home/workmate/.cache"]
  depends_on:
    upgrade: {condition: service_completed_successfully}
    storage: {condition: service_healthy}

x-worker: &worker
  <<: *replica
  extends: {file: compose.yaml, service: web}
  stop_grace_period: 2m # For the answers that are being written.
  healthcheck:
    test: [CMD-SHELL, "find /data/run/worker-heartbeat -mmin -1 | grep -q ."]

services:
  upgrade:
    extends: {file: compose.yaml, service: web}
    command: [upgrade]
    restart: "no"
    environment: *settings
    healthcheck: {disable: true}

  web:
    <<: *replica
    command: [run, web, --host, 0.0.0.0]
    deploy: {replicas: 2}

  worker:
    <<: *worker
    command: [run, worker]
    deploy: {replicas: 2}

  indexer:
    <<: *worker
    command: [run, indexer]

  inference:
    <<: *replica
    extends: {file: compose.yaml, service: web}
    command: [run, inference, --host, 0.0.0.0]
    deploy: {replicas: 2}

  storage:
    image: chrislusf/seaweedfs:4.18
    command: [server, -s3, -dir=/data, -ip.bind=0.0.0.0] # The first file makes the bucket.
    restart: unless-stopped
    environment:
      AWS_ACCESS_KEY_ID: workmate
      AWS_SECRET_ACCESS_KEY: ${STORAGE_SECRET:?}
    volumes: ["files:/data"]
    networks: [back]
    healthcheck:
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 1m

volumes: {files: {}}
