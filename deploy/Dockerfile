# From the repository's root:  docker build -f deploy/Dockerfile --target cpu -t eddyline:0.1.0 .
FROM python:3.11-slim-bookworm AS base
RUN useradd --uid 1000 --create-home eddyline && pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/eddyline UV_NO_CACHE=1 PATH=/opt/eddyline/bin:$PATH
# KubeRay starts Ray in a login shell, which resets the PATH.
RUN echo 'PATH=/opt/eddyline/bin:$PATH' >/etc/profile.d/eddyline.sh
# With this file, Ray's dashboard does not probe cloud metadata addresses.
RUN echo '{}' >/home/eddyline/ray_bootstrap_config.yaml
ENV EDDYLINE_HOME=/store HF_HOME=/store/hub NUMBA_CACHE_DIR=/tmp/numba RAY_USAGE_STATS_ENABLED=0
RUN install -d -o eddyline /store
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
COPY clients/python clients/python
COPY services services
CMD ["eddyline", "serve", "--host", "0.0.0.0"]

FROM base AS cpu
RUN uv sync --locked --no-default-groups --no-editable
USER 1000
WORKDIR /home/eddyline

FROM base AS gpu
# Triton compiles vLLM's kernels when they are first used. CUDA's libraries come with torch.
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev && rm -r /var/lib/apt/lists
RUN uv sync --locked --no-default-groups --no-editable --extra vllm
USER 1000
WORKDIR /home/eddyline
