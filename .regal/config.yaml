capabilities:
  from:
    file: docs/capabilities.json
rules:
  idiomatic:
    # A package is usually a single file in its pack's directory.
    directory-package-mismatch: {level: ignore}
    # pack.yaml declares the entry points.
    no-defined-entrypoint: {level: ignore}
    # A comprehension is evaluated once, whereas OPA evaluates a partial rule again for each key that is looked up.
    prefer-set-or-object-rule: {level: ignore}
  imports:
    # Regal does not see library/. The engine's own load check covers these references.
    unresolved-import:
      except-imports: ["data.library.**"]
    unresolved-reference:
      except-paths: ["data.library.**"]
  performance:
    # Commands evaluate the gates' rules with the input of another source or file.
    with-outside-test-context:
      ignore: {files: ["policies/testgen/**", "policies/ucagent/**"]}
  style:
    # These functions operate on the single run or project that the input selects.
    external-reference:
      ignore: {files: ["policies/mathmod/lib/**", "policies/testgen/lib/**", "policies/testgen/guard.rego", "policies/ucagent/lib/distribution.rego", "policies/workflow/lib/**"]}
