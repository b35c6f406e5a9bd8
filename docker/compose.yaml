# Runs the service. docs/install.md says what the settings need.
name: cubekeeper
services:
  cubekeeper:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      CUBEKEEPER_TOKEN: ${CUBEKEEPER_TOKEN:?choose a token of 16 characters or more}
      JAVA_OPTS: ${JAVA_OPTS:-}
    ports:
      # Plain HTTP, so for this host alone.
      - 127.0.0.1:8080:8080
    volumes:
      # The folder, since a mounted file stays the old one when an editor replaces it.
      - type: bind
        source: ${CUBEKEEPER_SETTINGS:?name the folder that holds cubekeeper.yaml}
        target: /etc/cubekeeper
        read_only: true
      # On disk, since a push job may sort more rows than fit in memory.
      - /tmp
    # Reaps what the programs of jobs leave behind.
    init: true
    restart: unless-stopped
    # Cubekeeper takes up to 35 s to cancel its runs.
    stop_grace_period: 45s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
