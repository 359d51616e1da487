# PyTorch's wheels carry the CUDA libraries and the host supplies the driver, so a plain Debian
# serves with and without a GPU. It must be Debian 12, whose text the data hashes pin.
ARG BASE=debian:bookworm-20250520-slim
FROM ${BASE} AS packages

RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ca-certificates git libgomp1 lmodern python3-venv texlive-latex-extra tini \
 && rm -rf /var/lib/apt/lists/* \
 && python3 -m venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH LANG=C.UTF-8

# Only these files are copied, so that a change to the code does not install the packages again.
# TORCH_INDEX is the address of another build of PyTorch, such as that for CPUs or older GPUs.
ARG TORCH_INDEX=
COPY pyproject.toml constraints.txt constraints-cuda.txt /opt/pins/
RUN cd /opt/pins \
 && python -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
      <pyproject.toml >requirements.txt \
 && if [ -n "$TORCH_INDEX" ]; then set -- --extra-index-url "$TORCH_INDEX"; \
    else set -- --constraint constraints-cuda.txt; fi \
 && pip install --no-cache-dir --constraint constraints.txt "$@" --requirement requirements.txt

FROM packages

# The profile's data/ and pretrained models become part of the image, so that it runs offline.
ARG PROFILE=small
COPY . /opt/source
RUN pip install --no-cache-dir --no-deps /opt/source \
 && install /opt/source/scripts/entrypoint /usr/local/bin/ \
 && cipherlens init /tmp/study --profile "$PROFILE" \
 && cd /tmp/study \
 && HF_HUB_CACHE=/opt/cipherlens/hub STANZA_RESOURCES_DIR=/opt/cipherlens/stanza \
      PIP_NO_CACHE_DIR=1 python -m stages.fetch \
 && mv data /opt/cipherlens/ \
 && chmod -R a+rX /opt/cipherlens \
 && git config --system safe.directory /out \
 && mkdir /out \
 && rm -rf /opt/source /tmp/study /root/.cache

ARG COMMIT=unknown
LABEL org.opencontainers.image.title=cipherlens \
      org.opencontainers.image.revision=${COMMIT} \
      org.opencontainers.image.licenses=MIT
ENV CIPHERLENS_PROFILE=${PROFILE} NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 1000
WORKDIR /out
ENTRYPOINT ["tini", "-s", "-g", "--", "entrypoint"]
CMD ["dvc", "repro"]
