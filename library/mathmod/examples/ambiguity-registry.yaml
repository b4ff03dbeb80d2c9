ambiguities:
  - id: A1
    questions: [Q2]
    issue: May passengers wait for the next day?
    risk: medium
    interpretations: {same-day: All cross on the day that they come., queue: Some may wait.}
    selected: same-day
    evidence: [The statement mentions no waiting.]
    consequence_if_wrong: Fewer crossings would do.
