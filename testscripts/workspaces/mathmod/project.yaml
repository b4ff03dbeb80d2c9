contest: MCM
year: 2025
problem: B
questions: 3
