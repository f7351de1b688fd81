# POSTGRES_PASSWORD=$(openssl rand -hex 16) in a file named .env, then: docker compose up --build
services:
  spider:
    build: .
    command: [spider-daily, serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      SPIDER_DATABASE_URL: ${SPIDER_DATABASE_URL:-postgresql://spider@postgres/spider}
      # Every other setting comes from .env or the shell. One that is empty keeps its default.
      SPIDER_BACKUP_DIR: ${SPIDER_BACKUP_DIR:-}
      SPIDER_TIMEZONE: ${SPIDER_TIMEZONE:-}
      SPIDER_SITE_NAME: ${SPIDER_SITE_NAME:-}
      SPIDER_PUBLIC_URL: ${SPIDER_PUBLIC_URL:-}
      SPIDER_SIGN_UP: ${SPIDER_SIGN_UP:-}
      SPIDER_OIDC_ISSUER: ${SPIDER_OIDC_ISSUER:-}
      SPIDER_OIDC_CLIENT_ID: ${SPIDER_OIDC_CLIENT_ID:-}
      SPIDER_OIDC_CLIENT_SECRET: ${SPIDER_OIDC_CLIENT_SECRET:-}
      SPIDER_NOTIFY_URLS: ${SPIDER_NOTIFY_URLS:-}
      SPIDER_NOTIFY_LANGUAGE: ${SPIDER_NOTIFY_LANGUAGE:-}
      SPIDER_NOTIFY_HOUR: ${SPIDER_NOTIFY_HOUR:-}
      SPIDER_TRUSTED_PROXIES: ${SPIDER_TRUSTED_PROXIES:-}
      SPIDER_CORS_ORIGINS: ${SPIDER_CORS_ORIGINS:-}
      SPIDER_RATE_LIMITS: ${SPIDER_RATE_LIMITS:-}
      SPIDER_DAYS_AHEAD: ${SPIDER_DAYS_AHEAD:-}
      SPIDER_PAR_SECONDS: ${SPIDER_PAR_SECONDS:-}
      SPIDER_HOUSE_PLAYERS: ${SPIDER_HOUSE_PLAYERS:-}
      SPIDER_GRADED_DEALS: ${SPIDER_GRADED_DEALS:-}
      SPIDER_LOG_LEVEL: ${SPIDER_LOG_LEVEL:-}
      SPIDER_METRICS_PORT: ${SPIDER_METRICS_PORT:-}
      SPIDER_METRICS_HOST: ${SPIDER_METRICS_HOST:-}
    ports:
      - "8000:8000"
    volumes:
      - spider:/data
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: during its first start the image runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spider]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  spider:
  postgres:
