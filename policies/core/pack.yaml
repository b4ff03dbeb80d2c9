description: Computes strengths and verdicts, and formats the engine's own findings.
gates:
  - {name: input, description: Every required file can be read.}
  - {name: rule, description: Every rule evaluates without an error.}
  - {name: settings, description: Every waiver and baseline entry is still needed.}
