# The GitHub App on one machine: a server, Redis and workers. See docs/github-app.md.
x-lookgate: &lookgate
  build: .
  env_file: .env
  volumes: ["data:/data"]
  depends_on: [redis]
  restart: unless-stopped
  stop_grace_period: 45s
  cap_drop: [ALL]

x-environment: &environment
  LOOKGATE_PUBLIC_URL: ${LOOKGATE_PUBLIC_URL:?put the public address of the server in .env}
  REDIS_URL: redis://redis:6379

services:
  server:
    <<: *lookgate
    # For a proxy on this machine that adds TLS.
    ports: ["127.0.0.1:3000:3000"]
    environment:
      <<: *environment
      # It runs no project's code, so it keeps all of Docker's confinement.
      LOOKGATE_CONCURRENCY: "0"

  # Starts over until the server has registered the App.
  worker:
    <<: *lookgate
    command: worker
    environment: *environment
    # Bubblewrap makes namespaces and mounts a /proc, which Docker refuses by default.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
      - no-new-privileges=true

  redis:
    image: redis:8
    # An acknowledged delivery must outlast a crash, and no job may be evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes: ["redis:/data"]
    restart: unless-stopped

volumes:
  data:
  redis:
