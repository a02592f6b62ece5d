GOLANGCI_LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
FAULTS ?= 200
FAULT_SEED ?= 1
SOAK ?= 20m
SHOTS ?= $(shell mktemp -d)
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST ?= dist

.PHONY: test lint vet-others dist tools generate bench loadtest faults soak fuzz screenshots

# Everything: Go under the race detector on both stores, browsers against the built binary, and the JS units.
test: tools
	node --test static/test/*.test.js
	go test -race -count=1 -p 1 -timeout 30m -tags integration ./...

lint: tools vet-others
	go tool templ generate -check
	go run ./cmd/bundle -check
	go vet -tags integration,screenshots ./...
	$(GOLANGCI_LINT) run
	cd cmd/loadtest/peer && go vet ./... && $(GOLANGCI_LINT) run
	npx biome ci --error-on-warnings
	npx tsc

# These have the settings of `make dist`, so that each finds what the other has compiled.
vet-others:
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet -trimpath ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet -trimpath ./...

# An archive for each of TARGETS, and their checksums, in DIST.
dist:
	go run ./cmd/dist --version "$(VERSION)" --folder "$(DIST)" $(TARGETS)

tools:
	@.ci/install-tools

generate:
	go tool templ generate
	go run ./cmd/bundle

bench: tools
	go test -run '^$$' -bench Apply ./engine
	go test -run '^$$' -bench MoveToRival -benchtime 5000x -tags integration ./server/internal/e2e
	go test -run '^$$' -bench InputToPaint -benchtime 200x -tags integration ./server/internal/e2e
	go test -run '^$$' -bench Burst -benchtime 5x ./server/internal/e2e
	go test -run '^$$' -bench . -benchtime 500x -tags integration ./server/internal/app

# 200 faults among three nodes and a Redis, in about ten minutes. `make test` runs one of each kind.
faults: tools
	go test -count=1 -v -timeout 30m -tags integration -run TestRacesSurviveFaults ./server/internal/e2e -faults $(FAULTS) -fault-seed $(FAULT_SEED)

# Months of rooms, cups and groups on one node, at a day every 5 seconds. `make test` plays four days.
soak: tools
	cd server/internal/soak && go test -timeout 0 -tags integration -soak $(SOAK)

# Aces Up and its peer in turn, under each load of docs/performance.md. ARGS goes to cmd/loadtest.
loadtest:
	cd cmd/loadtest/peer && go build
	go run ./cmd/loadtest --peer cmd/loadtest/peer/peer $(ARGS)

fuzz:
	for target in Seed Move Card Level; do go test -run '^$$' -fuzz FuzzParse$$target -fuzztime 20s ./engine || exit; done
	go test -run '^$$' -fuzz FuzzClean -fuzztime 20s ./server/internal/nickname

# Every page at desktop and phone size. The README's pictures and the app's icons are copied from among them.
screenshots: tools
	shots=$(abspath $(SHOTS)) && mkdir -p $$shots && \
	go test -count=1 -timeout 20m -tags integration,screenshots -run Screenshots ./server/internal/e2e -shots $$shots && \
	cp $$shots/of8-race-1440-dark.png docs/race.png && cp $$shots/of2-finish-1440-light.png docs/finish.png && \
	cp $$shots/event30-racing.png docs/event.png && \
	cp $$shots/preview.png $$shots/icon-*.png static/img && echo "Screenshots are in $$shots"
