questions:
  Q1: {depends_on: [], consumes: [input/passengers.csv], produces: [forecast]}
  Q2: {depends_on: [Q1], consumes: [forecast], produces: [timetable]}
