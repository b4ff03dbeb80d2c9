questions:
  Q1: {depends_on: [], consumes: [input/sales.csv], produces: [forecast]}
  Q2: {depends_on: [Q1], consumes: [forecast, input/plan.xlsx], produces: [plan]}
