FROM node:24-bookworm-slim AS build
WORKDIR /opt/lookgate
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# Tini reaps what a stopped sandbox leaves behind.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    bubblewrap ca-certificates chromium-headless-shell git git-lfs tini \
    fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
  && rm -rf /var/lib/apt/lists/* \
  && ln -s /opt/lookgate/dist/cli/main.js /usr/local/bin/lookgate \
  && install -d -m 700 -o node -g node /data /cache
COPY --from=build /opt/lookgate /opt/lookgate

USER node
ENV HOST=0.0.0.0 PORT=3000 LOOKGATE_WORKER_PORT=3000 LOOKGATE_DATA_DIR=/data LOOKGATE_CACHE_DIR=/cache
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/ping`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "lookgate"]
CMD ["serve"]
