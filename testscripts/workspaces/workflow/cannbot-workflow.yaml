schema: 1
name: report-dev
workflow_skill: report-workflow
components:
  report-workflow: {kind: final}
  repo-c-style: {kind: virtual, domain: style, inputs: [query], outputs: [violations]}
  repo-test-data: {kind: virtual, domain: testing}
roles:
  analyst: {write: []}
  query-writer: {write: [code], exts: [.c]}
  test-writer: {write: [test]}
  reviewer: {write: []}
  user: {external: true}
artifacts:
  request: {path: request.md, given: true}
  definition: {path: .cannbot/definition.md}
  query: {path: reports/late_orders.c}
  tests: {path: tests/}
stages:
  - id: define
    role: analyst
    inputs: [request]
    outputs: [definition]
    criteria: Each column has a source and a unit.
  - id: CP1
    role: user
    accepts: [define]
    inputs: [definition]
    criteria: The columns answer the request.
    max_rounds: 3
    loop: design
  - id: query
    role: query-writer
    inputs: [definition]
    outputs: [query]
    skills: [repo-c-style]
    criteria: The query gives the defined columns.
    checks:
      - {argv: [make, -s, build], files: [Makefile]}
    back_to: [define]
    max_rounds: 2
  - id: test
    role: test-writer
    inputs: [definition]
    outputs: [tests]
    skills: [repo-test-data]
    criteria: Each rule of the definition has a row that meets it and one that does not.
  - id: CP2
    role: reviewer
    accepts: [query, test]
    inputs: [definition, query, tests]
    checks:
      - {argv: [make, -s, test], files: [Makefile], timeout_seconds: 120}
    min_score: 80
    max_rounds: 2
