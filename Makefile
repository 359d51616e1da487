PYTHON ?= python3
# The address of another build of PyTorch, such as that for CPUs: see docs/full-scale.md.
TORCH_INDEX ?=
# Tests share the cores, so a thread that waits must sleep and not spin.
PYTEST = OMP_WAIT_POLICY=passive .venv/bin/pytest --numprocesses logical --maxprocesses 4 --dist loadfile
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: quick reproduce report verify test test-pipeline setup lint text

reproduce: text .venv/installed
	.venv/bin/cipherlens run --strict --compare

quick: text .venv/installed
	rm -rf work/quick
	.venv/bin/cipherlens init work/quick --set 'languages=[en]' 'tasks.names=[]' evaluation.draws=1 \
	  inspect.enabled=false 'train.by_cipher.enigma.checkpoints=[0.05, 0.3, 1]'
	.venv/bin/cipherlens run work/quick --study cipher
	.venv/bin/cipherlens compare --brief . work/quick

report: .venv/installed
	.venv/bin/cipherlens report
	.venv/bin/python -m report.committed --update

verify: .venv/installed
	.venv/bin/cipherlens verify

test: setup
	OMP_NUM_THREADS=1 $(PYTEST) -m 'not pipeline' tests
	.venv/bin/pytest claims

test-pipeline: setup
	$(PYTEST) -m pipeline tests

setup: text .venv/installed
	.venv/bin/python -m stages.fetch

lint: .venv/installed
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy

# It fails before the install, which takes minutes, where the corpus cannot be fetched.
text:
	@command -v apt-get >/dev/null || test -d data/text || ! grep -q 'kind: debian' params.yaml || { \
	  echo "The corpus comes from Debian's packages, and this machine has no apt-get. Use the container:"; \
	  echo '  docker build --platform linux/amd64 --tag cipherlens . && mkdir -p study &&'; \
	  echo '  docker run --rm --user "$$(id -u):$$(id -g)" --volume "$$PWD/study:/out" cipherlens cipherlens run'; \
	  exit 1; }

.venv/installed: pyproject.toml constraints.txt constraints-cuda.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' || \
	  { echo "cipherlens needs Python 3.11, 3.12 or 3.13. Name one: make PYTHON=python3.12"; exit 1; }
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --constraint constraints.txt --editable '.[dev]' \
	  $(if $(TORCH_INDEX),--extra-index-url '$(TORCH_INDEX)',--constraint constraints-cuda.txt)
	touch $@
