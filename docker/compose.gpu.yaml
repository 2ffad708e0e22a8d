# Laid over compose.replicas.yaml: embedding and reranking on an NVIDIA GPU, by Infinity.
services:
  inference: !override
    image: michaelf34/infinity:0.0.77
    command:
      - v2
      - --model-id=ibm-granite/granite-embedding-107m-multilingual
      - --model-id=cross-encoder/mmarco-mMiniLMv2-L12-H384-v1
      - --port=8000
      - --url-prefix=/v1
    restart: unless-stopped
    environment:
      INFINITY_API_KEY: ${INFERENCE_KEY:?}
      DO_NOT_TRACK: "1"
    volumes: ["gpu-models:/app/.cache"]
    networks: [front] # It downloads the models.
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request; urllib.request.urlopen('http://localhost:8000/health')"]
      start_period: 10m
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

volumes: {gpu-models: {}}
