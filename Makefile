# The commands that people type. CMake does the building.
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
override BUILD := $(if $(filter command line,$(origin BUILD)),$(BUILD),data/demo.schem)

export TRUESHAPE_COMMAND := $(CURDIR)/build/trueshape
export PATH := $(CURDIR)/build/node/bin:$(PATH)
MAKEFLAGS += --no-print-directory

configure = cmake -S . -B build --log-level=WARNING -DCMAKE_INSTALL_LIBDIR=lib $(CMAKE_FLAGS)
compile = MAKEFLAGS=-s cmake --build build --parallel $(JOBS)

.PHONY: all demo test install bench npm editor clean
.NOTPARALLEL:

all:
	@tools/install-packages.sh build
	@$(configure)
	@$(compile) --target trueshape trueshape_core trueshape_static trueshape_shared

demo: all
	@tools/demo.sh build/trueshape "$(BUILD)" build/demo.png

test:
	@tools/install-packages.sh build test node browser
	@$(configure) -DTRUESHAPE_TESTS=ON
	@$(compile)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error
	tests/install/run.sh
	npm test
	npm run test:editor

install: all
	cmake --install build --prefix "$(abspath $(PREFIX))"

bench: all
	@tools/install-packages.sh bench node browser
	@$(configure) -DTRUESHAPE_BENCH=ON
	@$(compile) --target trueshape-bench
	@npm run -s editor >/dev/null
	@build/trueshape-bench $(if $(filter-out 0,$(QUICK)),--quick)

npm:
	@tools/install-packages.sh node
	npm run -s pack

editor:
	@tools/install-packages.sh node
	npm run -s editor

clean:
	rm -rf build
