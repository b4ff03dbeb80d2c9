ambiguities:
  - id: A1
    questions: [Q3]
    issue: May the van unload and load again within its trip?
    risk: medium
    interpretations: {once: It moves at most 30 bicycles., relay: It holds at most 30 at a time.}
    selected: relay
    evidence: [The statement says that the van holds 30.]
    consequence_if_wrong: Failures are underestimated.
