assumptions:
  - id: H1
    text: The growth of the five known days goes on.
    type: simplifying
    evidence: Each day is 5 to 9 percent above the last.
    questions: [Q1]
    sensitivity_required: false
