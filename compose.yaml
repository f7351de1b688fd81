# POSTGRES_PASSWORD=$(openssl rand -hex 16) in a file named .env, then: docker compose up --build
services:
  spider:
    build: .
    command: [spider-daily, serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      SPIDER_DATABASE_URL: postgresql://spider@postgres/spider
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      SPIDER_TIMEZONE: ${SPIDER_TIMEZONE:-UTC}
      SPIDER_TRUSTED_PROXIES: ${SPIDER_TRUSTED_PROXIES:-}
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
