version: "2"
run:
  tests: true
  timeout: 15m
linters:
  default: standard
  enable:
    - errorlint
    - lll
    - misspell
    - nilerr
    - unparam
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    lll:
      line-length: 140
      tab-width: 4
    misspell:
      ignore-rules:
        - cancelled
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
