questions:
  Q1: {statement: Forecast the loaves that it sells in weeks 7 and 8., output: a row for each week, constraints: [], red_lines: []}
  Q2:
    statement: A batch gives 120 loaves and costs 36.5 euros, and the oven takes at most 14 in a week.
    output: the template, filled in
    constraints: [C1]
    red_lines: [Bread is not kept for the next week.]
