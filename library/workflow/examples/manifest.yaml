schema: 1
name: feature-dev
workflow_skill: feature-workflow
components:
  feature-workflow: {kind: final}
  repo-conventions: {kind: virtual, domain: coding, inputs: [source], outputs: [violations]}
roles:
  architect: {write: []}
  developer-code: {write: [code]}
  user: {external: true}
artifacts:
  request: {path: request.md, given: true}
  design: {path: .cannbot/design.md}
  code: {path: src/}
stages:
  - {id: "1", role: architect, inputs: [request], outputs: [design], criteria: Every signature is written out.}
  - {id: CP1, role: user, accepts: ["1"], inputs: [design], criteria: The user agrees., max_rounds: 3, loop: design}
  - {id: "2", role: developer-code, inputs: [design], outputs: [code], skills: [repo-conventions], criteria: It compiles.}
  - {id: CP2, role: developer-code, accepts: ["2"], inputs: [design, code], min_score: 75, max_rounds: 3}
