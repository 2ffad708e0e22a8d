# One host. docs/operator/deploying.md explains it.
name: workmate

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      WORKMATE_HOST: ${WORKMATE_HOST:?}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks: [front]
    healthcheck:
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:2019/config/"]
    depends_on:
      web: {condition: service_healthy}

  web:
    image: workmate
    build: {context: .., dockerfile: docker/Dockerfile}
    command: [up, --host, 0.0.0.0]
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    env_file: [{path: settings.env, required: false}]
    environment:
      WORKMATE_ENV: ${WORKMATE_ENV:-production}
      WORKMATE_URL: https://${WORKMATE_HOST:?}
      DATABASE_URL: postgres://workmate:${POSTGRES_PASSWORD:?}@postgres/workmate
      REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis/0
      FORWARDED_ALLOW_IPS: "*" # Its port is not published, so requests come only through the proxy.
    volumes: ["home:/data", "secrets:/data/secrets", "cache:/home/workmate/.cache"]
    networks: [front, back]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  postgres:
    image: pgvector/pgvector:pg18
    # As in the private server, no error quotes an employee's text in the log.
    command: [postgres, -c, max_connections=200, -c, shared_buffers=512MB, -c, jit=off, -c, log_min_error_statement=panic, -c, log_min_messages=log, -c, log_error_verbosity=terse]
    restart: unless-stopped
    shm_size: 512mb
    environment:
      POSTGRES_USER: workmate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql"]
    networks: [back]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, workmate]
      interval: 5s
      start_period: 1m

  redis:
    image: valkey/valkey:9
    command: [valkey-server, --save, "", --requirepass, "${REDIS_PASSWORD:?}"]
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s

networks:
  front:
  back: {internal: true}

volumes: {home: {}, secrets: {}, cache: {}, database: {}, certificates: {}}
