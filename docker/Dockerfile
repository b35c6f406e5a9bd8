# From the root of the checkout: docker build -f docker/Dockerfile -t cubekeeper .
FROM maven:3-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -Dlauncher -Dmaven.test.skip package \
    && mv target/launcher/cubekeeper-*/cubekeeper-* /opt/cubekeeper

FROM eclipse-temurin:17-jre
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin cubekeeper \
    && install -d -o cubekeeper -g cubekeeper /var/cache/cubekeeper
COPY --from=build /opt/cubekeeper /opt/cubekeeper
ENV PATH=/opt/cubekeeper/bin:$PATH CUBEKEEPER_CACHE=/var/cache/cubekeeper
WORKDIR /etc/cubekeeper
USER 10001:10001

# The first start makes the class archive in the background. Made here, it serves every container.
RUN cubekeeper --version \
    && timeout 300 sh -c 'until ls "$CUBEKEEPER_CACHE"/*.jsa 2>/dev/null; do sleep 1; done'

EXPOSE 8080
# Live, not ready: a new container would not bring the warehouse back.
ENV CUBEKEEPER_HEALTH_URL=http://127.0.0.1:8080/health/live
# The certificate, if there is one, is not made out to 127.0.0.1.
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD curl --fail --silent --show-error --insecure --noproxy '*' "$CUBEKEEPER_HEALTH_URL" || exit 1
ENTRYPOINT ["cubekeeper"]
CMD ["serve", "--config", "/etc/cubekeeper/cubekeeper.yaml"]
