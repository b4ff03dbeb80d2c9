assumptions:
  - {id: H1, text: Sales keep growing., type: simplifying, evidence: They grew in every week., questions: [Q1], sensitivity_required: false}
