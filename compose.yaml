# Put POSTGRES_PASSWORD and LEXWRIGHT_HOSTS in a file named .env. See docs/deploying.md.
x-lexwright: &lexwright
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://lexwright:${POSTGRES_PASSWORD:?}@postgres/lexwright
    CELERY_BROKER_URL: redis://redis:6379/0
    LEXWRIGHT_HOSTS: ${LEXWRIGHT_HOSTS:?}
    LEXWRIGHT_BEHIND_TLS: ${LEXWRIGHT_BEHIND_TLS:-true}
    LEXWRIGHT_TIME_ZONE: ${LEXWRIGHT_TIME_ZONE:-UTC}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  migrate:
    <<: *lexwright
    command: migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
  web:
    <<: *lexwright
    # For a TLS proxy on the same host.
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["web:/data"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/ready')"]
  worker:
    <<: *lexwright
    command: worker --queue quick
  trainer:
    <<: *lexwright
    command: worker --queue slow
  scheduler:
    <<: *lexwright
    command: scheduler
  postgres:
    image: postgres:17
    command: postgres -c shared_buffers=1GB -c max_wal_size=4GB
    # Docker's 64 MB is too little for a parallel query.
    shm_size: 1gb
    restart: unless-stopped
    environment:
      POSTGRES_USER: lexwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username lexwright
      interval: 3s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  postgres:
  web:
