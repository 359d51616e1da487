PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: quick reproduce report verify test setup lint

reproduce: .venv/installed
	.venv/bin/cipherlens run --strict --compare

quick: .venv/installed
	rm -rf work/quick
	.venv/bin/cipherlens init work/quick --set 'languages=[en]' 'tasks.names=[]'
	.venv/bin/cipherlens run work/quick --study cipher
	.venv/bin/cipherlens compare --brief . work/quick

report: .venv/installed
	.venv/bin/cipherlens report
	.venv/bin/python -m report.committed --update

verify: .venv/installed
	.venv/bin/cipherlens verify

test: setup
	.venv/bin/pytest --numprocesses logical --maxprocesses 4 --dist loadfile tests
	.venv/bin/pytest claims

setup: .venv/installed
	.venv/bin/python -m stages.fetch

lint: .venv/installed
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info[:2] not in [(3, 11), (3, 12)])' || \
	  { echo "cipherlens needs Python 3.11 or 3.12. Name one: make PYTHON=python3.12"; exit 1; }
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --constraint constraints.txt --editable '.[dev]'
	touch $@
