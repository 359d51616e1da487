# PyTorch's wheels carry the CUDA libraries and the host supplies the driver, so a plain Debian
# serves with and without `--gpus`. It must be Debian 12, whose text the data hashes pin.
ARG BASE=debian:bookworm-20250520-slim
FROM ${BASE}

ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility LANG=C.UTF-8

RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ca-certificates git libgomp1 lmodern python3-venv texlive-latex-extra \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 1000 cipherlens \
 && install -d -o cipherlens /out

COPY . /opt/cipherlens
RUN python3 -m venv /opt/venv \
 && /opt/venv/bin/pip install --no-cache-dir --constraint /opt/cipherlens/constraints.txt \
      /opt/cipherlens \
 && install /opt/cipherlens/scripts/entrypoint /usr/local/bin/ \
 && rm -rf /opt/cipherlens

USER cipherlens
ENV HOME=/home/cipherlens PATH=/opt/venv/bin:$PATH

# data/ and the Hugging Face models become part of the image.
ARG PROFILE=small
RUN cipherlens init /home/cipherlens/study --profile ${PROFILE} \
 && cd /home/cipherlens/study \
 && python -m stages.fetch
WORKDIR /home/cipherlens/study

ENTRYPOINT ["entrypoint"]
CMD ["dvc", "repro"]
