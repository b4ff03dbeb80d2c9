questions:
  Q1:
    statement: Forecast the weekly rides of the next quarter.
    output: one row for each of 13 weeks
    constraints: []
    red_lines: []
  Q2:
    statement: Decide how many of the 400 bicycles each of three stations starts the day with.
    output: a whole number for each station
    constraints: [fleet]
    red_lines: [Every bicycle is placed.]
  Q3:
    statement: Estimate how often one trip a night fails to restore that start.
    output: one probability
    constraints: []
    red_lines: [The van makes one trip.]
