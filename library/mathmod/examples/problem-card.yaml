questions:
  Q1:
    statement: Forecast the ferry's passengers on days 6 and 7.
    output: one row for each day
    constraints: []
    red_lines: []
  Q2:
    statement: A crossing carries 60 passengers, and at most 9 run in a day. Choose the fewest crossings.
    output: a whole number for each day
    constraints: [C1]
    red_lines: [The limit of 9 is for each day.]
