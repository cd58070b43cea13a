PYTHON ?= python3
BIN = .venv/bin
TEMPLATE = ui/locale/messages.pot

.PHONY: run test test-slow test-install lint messages bench screenshot

run: .venv/has-requirements
	$(BIN)/python -m streamlit run app.py --server.address=127.0.0.1 $(FLAGS)

test: .venv/has-requirements-dev
	$(BIN)/python -m pytest -n 2 -m "not install and not slow"

test-slow: .venv/has-requirements-dev
	$(BIN)/python -m pytest -n 2 -m slow

test-install: .venv/has-requirements-dev
	$(BIN)/python -m pytest -m install tests/test_install.py

lint: .venv/has-requirements-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

messages: .venv/has-requirements
	$(BIN)/pybabel --quiet extract --add-comments=Translators: --strip-comment-tags --sort-by-file \
		--add-location=file --project=Foldwise --output=$(TEMPLATE) core ui pages
	for po in $(wildcard ui/locale/*.po); do \
		$(BIN)/pybabel update --input-file=$(TEMPLATE) --output-file=$$po \
			--locale=$$(basename $$po .po | tr - _) --ignore-obsolete \
			--ignore-pot-creation-date || exit; \
	done

bench: .venv/has-requirements-dev
	$(BIN)/python -m benchmarks $(ONLY)

screenshot: .venv/has-requirements-dev
	$(BIN)/python -m docs.animation

.venv/has-%: %.txt requirements.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r $<
	touch $@
