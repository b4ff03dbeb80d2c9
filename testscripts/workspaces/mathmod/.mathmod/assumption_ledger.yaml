assumptions:
  - id: H1
    text: Each station keeps its share of the rides all year.
    type: simplifying
    evidence: The data gives one share for each.
    questions: [Q2, Q3]
    sensitivity_required: true
