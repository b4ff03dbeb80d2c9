questions:
  Q1: {depends_on: [], consumes: [input/rides.csv], produces: [forecast]}
  Q2: {depends_on: [Q1], consumes: [forecast, input/stations.csv], produces: [start]}
  Q3: {depends_on: [Q2], consumes: [forecast, start], produces: [failure rate]}
