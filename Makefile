# Tools are built into bin/tools at these versions, and stay out of the product's go.mod.
GOLANGCI_LINT := bin/tools/v2.16.0/golangci-lint
REGAL         := bin/tools/v0.42.0/regal
CUE           := bin/tools/v0.17.1/cue
CONFTEST      := bin/tools/v0.71.1/conftest

package.golangci-lint := github.com/golangci/golangci-lint/v2/cmd/golangci-lint
package.regal         := github.com/open-policy-agent/regal
package.cue           := cuelang.org/go/cmd/cue
package.conftest      := github.com/open-policy-agent/conftest

# Without the profile, tests share their compiled libraries with one another and with the linters.
TEST  := go test -pgo=off
BENCH := $(TEST) -tags bench -count 1 -timeout 30m ./testscripts/bench

.PHONY: build test test-hosts conftest lint docs bench profile

build:
	go build -o bin/evaluate ./cmd/evaluate

test:
	$(TEST) -timeout 30m ./...
	@$(TEST) -v -run Installed ./cmd/evaluate ./engine/report ./testscripts/hosts | sed -n 's/.*\(SKIPPED\)/\1/p'

# Runs the real agent hosts against a mock model. Needs Linux, Node.js 26, git, unshare and ip.
test-hosts: bin/hosts/node_modules/.package-lock.json
	go build -pgo=off -o bin/hosts/evaluate ./cmd/evaluate
	$(TEST) -count 1 -v ./testscripts/hosts -modules $(CURDIR)/bin/hosts/node_modules -evaluate $(CURDIR)/bin/hosts/evaluate

bin/hosts/node_modules/.package-lock.json: testscripts/hosts/package.json testscripts/hosts/package-lock.json
	mkdir -p bin/hosts
	cp $^ bin/hosts
	cd bin/hosts && npm ci --ignore-scripts --no-audit --no-fund

# Once it is built, the tests compare their expected messages with conftest's too.
conftest: $(CONFTEST)

lint: $(GOLANGCI_LINT) $(REGAL) $(CUE)
	go mod tidy -diff
	go vet -pgo=off -tags bench ./...
	$(GOLANGCI_LINT) run
	ruff check library
	ruff format --check library
	mypy --strict --cache-dir bin/mypy-cache library/testgen/python
	$(REGAL) lint policies testscripts
	$(TEST) -run TestBuiltInPacksLoadStrictly ./engine
	$(CUE) fmt --check --files schemas testscripts
	for schemas in schemas/*/ testscripts/workspaces/*/*/schemas/*/; do $(CUE) vet -c=false $$schemas*.cue || exit; done

# Rewrites the generated pages, the examples in the docs and the golden output.
docs:
	$(TEST) -timeout 30m ./...ine ./cmd/evaluate -update

bench: build $(CONFTEST)
	$(BENCH) -v -run TestSpeed -evaluate $(CURDIR)/bin/evaluate -conftest $(CURDIR)/$(CONFTEST)

# Renews the profile that the compiler optimises the binary by.
profile:
	$(BENCH) -trimpath -run '^$$' -bench . -benchtime 40s -cpuprofile cmd/evaluate/default.pgo -o bin/bench.test

bin/tools/%:
	GOBIN=$(CURDIR)/$(@D) go install $(package.$(@F))@$(*D)
