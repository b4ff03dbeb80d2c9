description: Checks runbooks.
markers:
  - glob: "**/runbook.yaml"
gates:
  - {name: shape}
  - {name: steps, needs: [shape]}
decisions:
  next:
    description: Name the first step that is not done.
    flags:
      owner: {type: text, description: consider only this owner's steps}
