version: "2"
run:
  build-tags: [bench]
linters:
  default: standard
  enable:
    - bodyclose
    - containedctx
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - gosec
    - intrange
    - modernize
    - nilerr
    - nilnil
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      # A package under engine/internal imports only its own layer and the layers before it in this list.
      rules:
        base:
          list-mode: lax
          files: ["**/engine/internal/base/**", "!$test"]
          deny:
            - {pkg: "github.com/rulegate/evaluate/engine$", desc: the public API is above every layer}
            - {pkg: github.com/rulegate/evaluate/engine/, desc: it is above this layer}
          allow:
            - github.com/rulegate/evaluate/engine/internal/base
        parser:
          list-mode: lax
          files: ["**/engine/internal/parser/**", "!$test", "!**/parsertest/**"]
          deny:
            - {pkg: "github.com/rulegate/evaluate/engine$", desc: the public API is above every layer}
            - {pkg: github.com/rulegate/evaluate/engine/, desc: it is above this layer}
          allow:
            - github.com/rulegate/evaluate/engine/internal/base
            - github.com/rulegate/evaluate/engine/internal/parser
        language:
          list-mode: lax
          files: ["**/engine/internal/language/**", "!$test"]
          deny:
            - {pkg: "github.com/rulegate/evaluate/engine$", desc: the public API is above every layer}
            - {pkg: github.com/rulegate/evaluate/engine/, desc: it is above this layer}
          allow:
            - github.com/rulegate/evaluate/engine/internal/base
            - github.com/rulegate/evaluate/engine/internal/parser
            - github.com/rulegate/evaluate/engine/internal/language
        workspace:
          list-mode: lax
          files: ["**/engine/internal/workspace/**", "!$test"]
          deny:
            - {pkg: "github.com/rulegate/evaluate/engine$", desc: the public API is above every layer}
            - {pkg: github.com/rulegate/evaluate/engine/, desc: it is above this layer}
          allow:
            - github.com/rulegate/evaluate/engine/internal/base
            - github.com/rulegate/evaluate/engine/internal/parser
            - github.com/rulegate/evaluate/engine/internal/language
            - github.com/rulegate/evaluate/engine/internal/workspace
        analysis:
          list-mode: lax
          files: ["**/engine/internal/analysis/**", "!$test"]
          deny:
            - {pkg: "github.com/rulegate/evaluate/engine$", desc: the public API is above every layer}
            - {pkg: github.com/rulegate/evaluate/engine/, desc: it is above this layer}
          allow:
            - github.com/rulegate/evaluate/engine/internal/base
            - github.com/rulegate/evaluate/engine/internal/parser
            - github.com/rulegate/evaluate/engine/internal/language
            - github.com/rulegate/evaluate/engine/internal/workspace
            - github.com/rulegate/evaluate/engine/internal/analysis
        builtin:
          list-mode: lax
          files: ["**/engine/internal/builtin/**", "!$test"]
          deny:
            - {pkg: "github.com/rulegate/evaluate/engine$", desc: the public API is above every layer}
            - {pkg: github.com/rulegate/evaluate/engine/, desc: it is above this layer}
          allow:
            - github.com/rulegate/evaluate/engine/internal/base
            - github.com/rulegate/evaluate/engine/internal/parser
            - github.com/rulegate/evaluate/engine/internal/language
            - github.com/rulegate/evaluate/engine/internal/workspace
            - github.com/rulegate/evaluate/engine/internal/analysis
            - github.com/rulegate/evaluate/engine/internal/builtin
        policy:
          list-mode: lax
          files: ["**/engine/internal/policy/**", "!$test"]
          deny:
            - {pkg: "github.com/rulegate/evaluate/engine$", desc: the public API is above every layer}
            - {pkg: github.com/rulegate/evaluate/engine/, desc: it is above this layer}
          allow:
            - github.com/rulegate/evaluate/engine/internal/base
            - github.com/rulegate/evaluate/engine/internal/parser
            - github.com/rulegate/evaluate/engine/internal/language
            - github.com/rulegate/evaluate/engine/internal/workspace
            - github.com/rulegate/evaluate/engine/internal/analysis
            - github.com/rulegate/evaluate/engine/internal/builtin
            - github.com/rulegate/evaluate/engine/internal/policy
            - github.com/rulegate/evaluate/engine/report
        runner:
          list-mode: lax
          files: ["**/engine/internal/runner/**", "!$test"]
          deny:
            - {pkg: "github.com/rulegate/evaluate/engine$", desc: the public API is above every layer}
            - {pkg: github.com/rulegate/evaluate/engine/, desc: it is above this layer}
          allow:
            - github.com/rulegate/evaluate/engine/internal/base
            - github.com/rulegate/evaluate/engine/internal/parser
            - github.com/rulegate/evaluate/engine/internal/language
            - github.com/rulegate/evaluate/engine/internal/workspace
            - github.com/rulegate/evaluate/engine/internal/analysis
            - github.com/rulegate/evaluate/engine/internal/builtin
            - github.com/rulegate/evaluate/engine/internal/policy
            - github.com/rulegate/evaluate/engine/internal/runner
            - github.com/rulegate/evaluate/engine/report
            - github.com/rulegate/evaluate/engine/request
    gosec:
      # These two trace a value across packages, and report the same code on one run and not on the next.
      excludes: [G702, G703]
    errcheck:
      exclude-functions:
        # Closing what was only read loses nothing, and buffered writers keep their error for Flush.
        - (*os.File).Close
        - (*os.Root).Close
        - (io.Closer).Close
        - (io/fs.File).Close
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      - {path: _test\.go, linters: [gosec], text: "G(101|115|122|204|304|404|602|703)"} # tests read and run only what they wrote
formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/rulegate/evaluate]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
