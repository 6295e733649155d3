# ccminer for a rented GPU. The host supplies the driver, so the image needs no CUDA. See docs/install.md.
#   make portable && docker build -t ccminer .

FROM debian:bookworm-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/*

ADD build/ccminer-*-linux-x86_64.tar.gz /opt/
RUN mv /opt/ccminer-*-linux /opt/ccminer \
    && useradd --uid 10001 --no-log-init --create-home --home-dir /var/lib/ccminer ccminer

# NVIDIA's container runtime mounts the parts of the driver that are named here: `utility` has the sensors.
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility
# Some Kubernetes hosts mount the driver in this folder instead.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64

# Solved blocks and the tuning cache are kept under the home folder.
USER 10001
ENV HOME=/var/lib/ccminer
VOLUME /var/lib/ccminer

HEALTHCHECK --start-period=2m CMD curl --silent --fail-with-body --noproxy 127.0.0.1 http://127.0.0.1:4080/health
ENTRYPOINT ["/opt/ccminer/ccminer", "--supervised", "--http", "4080"]
CMD ["--help"]
