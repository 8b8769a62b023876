# uv is installed into .tools/ if it is not on the PATH. It then does all the other set-up.
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked
# An older protoc, so that the SDK also loads under protobuf 5.
PROTOC := $(UV) tool run --quiet --from grpcio-tools==1.71.0 python -m grpc_tools.protoc
STUBS ?= clients/python

PAGE := services/eddyline/serving/page
NPM := npm --silent --prefix clients/web

.PHONY: demo test lint stubs check-stubs page check-page samples vllm

demo: $(UV)
	$(RUN) eddyline demo $(ARGS)

test: $(UV)
	$(RUN) pytest $(ARGS)

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) buf lint protos

stubs: $(UV)
	$(PROTOC) -Iprotos --python_out=$(STUBS) --pyi_out=$(STUBS) --grpc_python_out=$(STUBS) \
		protos/eddyline_client/v1/*.proto

check-stubs: $(UV)
	fresh=$$(mktemp -d) && trap 'rm -rf $$fresh' EXIT && $(MAKE) stubs STUBS=$$fresh && \
		diff -r -x __init__.py -x __pycache__ $$fresh/eddyline_client/v1 $(STUBS)/eddyline_client/v1

page: clients/web/node_modules
	$(NPM) run build

check-page: clients/web/node_modules
	$(NPM) run check
	fresh=$$(mktemp -d) && trap 'rm -rf $$fresh' EXIT && $(NPM) run build -- $$fresh && diff -qr $$fresh $(PAGE)

clients/web/node_modules: clients/web/package-lock.json
	$(NPM) ci

vllm: $(UV)
	$(UV) sync --locked --extra vllm

samples: $(UV)
	$(RUN) python -m eddyline.samples

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv
