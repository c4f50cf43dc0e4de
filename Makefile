PYTHON ?= python3

.PHONY: demo test lint bench lock

demo: .venv/.ready
	.venv/bin/frontlist demo $(ARGS)

test: .venv-dev/.ready
	.venv-dev/bin/pytest -n 2 $(ARGS)

lint: .venv-dev/.ready
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports

# All of the benchmarks, or those named in ARGS.
bench: .venv-bench/.peers
	.venv-bench/bin/python -m benchmarks $(ARGS)

# Pins every dependency, for all platforms, in constraints.txt.
lock: .venv-dev/.ready
	.venv-dev/bin/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

.venv-dev/.ready: EXTRAS = [dev]
.venv-bench/.ready: EXTRAS = [bench]
.venv/.ready .venv-dev/.ready .venv-bench/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --constraint constraints.txt --editable '.$(EXTRAS)'
	touch $@

# autoscraper finds nothing under the newer Beautiful Soup that constraints.txt pins for types-lxml.
.venv-bench/.peers: .venv-bench/.ready
	$(@D)/bin/pip install --quiet beautifulsoup4==4.12.3
	touch $@
