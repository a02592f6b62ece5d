version: "2"
run:
  build-tags: [integration, screenshots]
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, noctx, revive, unconvert, unparam, usestdlibvars]
  settings:
    staticcheck:
      dot-import-whitelist: [github.com/acesup/acesup/server/internal/testkit]
  exclusions:
    rules:
      # Tests import their helpers with a dot.
      - path: _test\.go
        text: dot-imports
      # Test tables hold untidy input on purpose, and test bodies share one signature.
      - path: _test\.go
        text: "mapKey|parameter 't' seems to be unused"
formatters:
  enable: [gofmt]
