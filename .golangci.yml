version: "2"
run:
  build-tags: [noasm]
  allow-parallel-runners: true
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [pich]
  exclusions:
    paths: [node_modules]
formatters:
  enable: [gofmt]
