#!/usr/bin/env bash
# Builds, serves, tests and times Cascade Lab. It needs Go and Node.js; tests and timings need Chromium too.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'TEXT'
./build.sh                     build dist/site, dist/cascadelab, dist/cascadelab.html and dist/edge
./build.sh serve [--addr H:P]  build, then serve the site
./build.sh test                run every check
./build.sh e2e [FILE...]       build, then run browser tests
./build.sh bench [NAME...]     build, then time the cases of bench/cases
TEXT
}

# Without assembly, gonum gives the same bits natively and in WebAssembly.
export GOFLAGS="-trimpath -tags=noasm" GOTOOLCHAIN="${GOTOOLCHAIN:-auto}"
PATH="$PWD/node_modules/.bin:$PATH"
golangci_version=v2.12.2

# The samplers' indices come from their own tables, so the product leaves out their bounds checks. The Go tests keep them.
unchecked() { GOFLAGS="$GOFLAGS $(echo -gcflags=cascadelab/engine/{reach,influence,spread}=-B)" "$@"; }

packages() {
  [ -L node_modules ] || [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

# wasm NAME TAGS
wasm() {
  GOOS=js GOARCH=wasm unchecked go build -buildvcs=false -tags "noasm,$2" -ldflags=-w -o ".cache/$1.wasm" ./wasm
  go run ./tools/straighten ".cache/$1.wasm" "web/generated/$1.wasm"
}

build() {
  packages
  go run ./tools/generate web/generated
  wasm core core
  wasm full full
  node tools/bundle.js
  unchecked go build -buildvcs=false -tags noasm,site,netgo -ldflags='-s -w' -o dist/cascadelab .
}

# The hub as a Cloudflare Worker. Its glue changes only with go.mod, and Go links again only if a source has changed.
edge() {
  [ dist/edge/worker.mjs -nt go.mod ] || go run github.com/syumai/workers/cmd/workers-assets-gen -mode=go -o dist/edge
  GOOS=js GOARCH=wasm go build -buildvcs=false -ldflags='-s -w' -o dist/edge/app.wasm ./edge
}

# Miniflare runs the Worker for its tests. It is large, so nothing else installs it.
miniflare() {
  [ edge/node_modules/.package-lock.json -nt edge/package-lock.json ] || npm ci --prefix edge --ignore-scripts --no-audit --no-fund
}

lint() {
  if ! command -v golangci-lint >/dev/null; then
    PATH="$PWD/.cache/bin:$PATH"
    command -v golangci-lint >/dev/null ||
      GOBIN="$PWD/.cache/bin" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_version"
  fi
  golangci-lint run ./...
  GOOS=js GOARCH=wasm golangci-lint run ./wasm/... ./edge/...
  biome ci --error-on-warnings .
  tsc -p .
}

case "${1:-build}" in
  build) build; edge ;;
  serve) build; exec dist/cascadelab serve "${@:2}" ;;
  e2e) build; playwright test "${@:2}" ;;
  bench) build; unchecked node bench/run.js "${@:2}" ;;
  test)
    build
    edge
    miniflare
    lint
    go test ./...
    playwright test
    ;;
  *) usage && [[ "$1" =~ ^(-h|--help|help)$ ]] ;;
esac
