constraints:
  - id: C1
    questions: [Q2]
    definition: crossings[day] <= 9
    solve: an upper bound on each variable
    artifacts: [results/crossings.csv]
    acceptance: [crossings-limit] # ids of rules in the result contract
