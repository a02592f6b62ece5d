services:
  app:
    build: .
    ports:
      - "8080:8080"
    environment:
      ACESUP_REDIS: redis://redis:6379
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    # Sync every write and evict nothing: an acknowledged move must survive a crash.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - redis-data:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 15
    restart: unless-stopped

volumes:
  redis-data:
