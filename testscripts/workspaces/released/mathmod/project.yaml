contest: MCM
problem: B
questions: 2
year: 2025
