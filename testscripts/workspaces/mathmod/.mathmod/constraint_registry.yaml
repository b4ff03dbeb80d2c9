constraints:
  - id: fleet
    questions: [Q2]
    definition: the sum of bicycles over the stations is 400
    solve: an equality constraint
    artifacts: [results/start.csv]
    acceptance: [start-total]
