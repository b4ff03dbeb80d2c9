constraints:
  - id: C1
    questions: [Q2]
    definition: loaves[week] / 120 <= batches[week] <= 14
    solve: round the demand up to whole batches
    artifacts: [results/plan.xlsx]
    acceptance: [oven]
