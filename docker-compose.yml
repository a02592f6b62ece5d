# Two nodes on one Redis, behind nginx on port 8080. docs/deployment.md explains it.
# It needs Docker Compose 2.23.1 or later, for the configs that are written out below.

x-node: &node
  build: .
  environment:
    ACESUP_REDIS: redis://redis:6379
    ACESUP_BASE_URL: ${ACESUP_BASE_URL:-}
    ACESUP_KEEP_PRACTICE: ${ACESUP_KEEP_PRACTICE:-forever}
    # The nodes publish no port, so only the proxy reaches them.
    ACESUP_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    ACESUP_METRICS_ADDR: :9090
    ACESUP_LOG_FORMAT: json
  healthcheck:
    test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
    interval: 5s
    timeout: 3s
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped

services:
  proxy:
    image: nginx:stable-alpine
    ports:
      - "8080:8080"
    configs:
      - {source: nginx, target: /etc/nginx/nginx.conf}
      - {source: nodes, target: /etc/nginx/nodes.conf}
      - {source: listen, target: /etc/nginx/listen.conf}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 5s
      timeout: 3s
    # nginx looks the nodes' addresses up only as it starts, so it restarts when they are replaced.
    depends_on:
      app1: {condition: service_healthy, restart: true}
      app2: {condition: service_healthy, restart: true}
    restart: unless-stopped

  app1: *node
  app2: *node

  redis:
    image: redis:7-alpine
    # Sync every write and evict nothing: an acknowledged move must survive a crash.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - redis-data:/data
    healthcheck:
      # redis-cli succeeds on the answer LOADING too.
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60
    restart: unless-stopped

configs:
  nginx:
    file: ./nginx.conf
  nodes:
    content: |
      upstream acesup {
          server app1:8080 fail_timeout=2s;
          server app2:8080 fail_timeout=2s;
          keepalive 32;
      }
  listen:
    content: |
      listen 8080;

volumes:
  redis-data:
