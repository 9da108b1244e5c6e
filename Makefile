LINT_VERSION := v2.15.0
# An installed golangci-lint is used if it is this version; otherwise it is built into bin/.
LINT := $(shell golangci-lint version --short 2>/dev/null | grep -qx $(LINT_VERSION:v%=%) && echo golangci-lint || echo bin/golangci-lint-$(LINT_VERSION))
APIDIFF_VERSION := v0.0.0-20261121134650-e1094eeca1b5
APIDIFF := bin/apidiff-$(APIDIFF_VERSION)
NPM := npm --prefix cmd/page --silent
PAGE_PACKAGES := cmd/page/node_modules/.package-lock.json
FUZZ_TIME ?= 10m

.PHONY: build test test-fused race race-short lint check page page-check page-test page-bench api reference limits fuzz bench dist clean

build: ## bin/fates
	go build -o bin/fates ./cmd/fates

test: ## every quick test
	go test ./...

test-fused: ## the solver's tests where Go fuses multiply and add; needs a processor with AVX2
	GOAMD64=v3 go test ./solver/...

race: ## the tests under the race detector
	go test -race -timeout 30m ./...

race-short: ## the same for the builder and the solver, without their longest tests
	go test -race -skip 'CannotClose|Naive|LargeBlocks' ./model ./solver

lint: $(filter bin/%,$(LINT))
	$(LINT) run ./...
	GOOS=js GOARCH=wasm $(LINT) run --tests=false ./cmd/page ./cmd/internal/commands --disable unused

check: ## type-check, the code for Windows and the library for a browser too
	go build ./...
	go vet ./...
	GOOS=windows go vet ./...
	GOOS=js GOARCH=wasm go vet ./cmd/page/...
	GOOS=js GOARCH=wasm go build ./internal/... ./model/... ./solver/... ./compare/...

page: $(PAGE_PACKAGES) ## dist/fates.html; needs Node.js 20 or later, and xz
	$(NPM) run build

page-check: $(PAGE_PACKAGES) ## type-check and lint the page's TypeScript
	$(NPM) run check

page-test: build page ## the built page in headless Chromium, beside bin/fates
	$(NPM) test

page-bench: build page ## a change of rule in the page, beside the same command
	$(NPM) run bench

api: $(APIDIFF) ## the exported API against the released one; apidiff exits 0 at a break, so any output fails
	! $(APIDIFF) -m -incompatible .ci/released.api fates 2>&1 | grep -v '^Ignoring internal package'

reference: ## every published benchmark answer up to 11 million states; needs ../shared
	FATES_ALL_ROWS=1 go test ./compare -run TestPublishedAnswers -timeout 0 -v

limits: ## oversized input and heavy work, each within 2 GiB and ten seconds; Linux only
	go test ./cmd/fates -run TestLimitsUnderACap -count 1 -v -limits

fuzz: ## each fuzz target for FUZZ_TIME
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZ_TIME) -fuzzminimizetime 20x $$package; \
		done; \
	done

bin/fates-released: ## the released commit, which needs this repository's history
	rm -rf bin/released && mkdir -p bin/released
	git archive 9d2067b | tar -x -C bin/released
	cd bin/released && go build -buildvcs=false -o ../fates-released ./cmd/fates
	rm -rf bin/released

bench: build bin/fates-released ## beside PRISM_BIN and ICEPOOL_PATH, then the Go benchmarks and the page
	go run ./cmd/internal/bench -fates bin/fates $(BENCH_FLAGS)
	go test -p 1 -run '^$$' -bench . ./...
	$(MAKE) page-bench

dist: page ## release archives in dist/
	go run ./cmd/internal/dist -out dist

clean:
	rm -rf bin dist cmd/page/node_modules

$(PAGE_PACKAGES): cmd/page/package-lock.json
	npm --prefix cmd/page ci --no-audit --no-fund --ignore-scripts

bin/golangci-lint-$(LINT_VERSION):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

$(APIDIFF):
	GOBIN=$(CURDIR)/bin go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)
	mv bin/apidiff $@
