version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    gocyclo:
      min-complexity: 25
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
