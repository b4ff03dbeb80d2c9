problem_card:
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
constraint_registry:
  constraints:
    - id: C1
      questions: [Q2]
      definition: crossings[day] <= 9
      solve: an upper bound on each variable
      artifacts: [results/crossings.csv]
      acceptance: [crossings-limit] # ids of rules in the result contract
question_graph:
  questions:
    Q1: {depends_on: [], consumes: [input/passengers.csv], produces: [forecast]}
    Q2: {depends_on: [Q1], consumes: [forecast], produces: [timetable]}
problem_signature:
  defaults:
    data_volume: tiny
    risk: {ambiguity: low, consequence: medium, model_uncertainty: low}
  questions:
    Q1:
      objective: forecast
      decision_type: none
      time_structure: series
      uncertainty: noise
      relation_structure: empirical
      traits: [monotone]
    Q2:
      objective: optimize
      decision_type: integer
      time_structure: stages
      uncertainty: none
      relation_structure: linear
      risk: {model_uncertainty: medium}
ambiguity_registry:
  ambiguities:
    - id: A1
      questions: [Q2]
      issue: May passengers wait for the next day?
      risk: medium
      interpretations: {same-day: All cross on the day that they come., queue: Some may wait.}
      selected: same-day
      evidence: [The statement mentions no waiting.]
      consequence_if_wrong: Fewer crossings would do.
assumption_ledger:
  assumptions:
    - id: H1
      text: The growth of the five known days goes on.
      type: simplifying
      evidence: Each day is 5 to 9 percent above the last.
      questions: [Q1]
      sensitivity_required: false
external_anchor: |
  Judges' notes: https://example.org/notes
