# Oddsheet on PostgreSQL. Put POSTGRES_PASSWORD=<a password> in .env, then: docker compose up --build
services:
  oddsheet:
    build: .
    environment:
      ODDSHEET_DATABASE_URL: postgresql://oddsheet@database/oddsheet
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    ports:
      # Only this machine can connect. For a whole network, remove 127.0.0.1.
      - 127.0.0.1:8000:8000
    volumes:
      # Holds the secret key.
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: oddsheet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=oddsheet]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  database:
