defaults:
  uncertainty: noise
  data_volume: small
  risk: {ambiguity: low, consequence: medium, model_uncertainty: low}
questions:
  Q1:
    note: Forecast next season's weekly demand for shared bicycles.
    objective: forecast
    decision_type: none
    time_structure: series
    relation_structure: empirical
    traits: [seasonal]
  Q2:
    note: Decide how many bicycles each station starts the day with.
    objective: optimize
    decision_type: integer
    time_structure: static
    relation_structure: linear
    uncertainty: scenario
    risk: {model_uncertainty: medium}
  Q3:
    note: Estimate how often the van fails to restore that start.
    objective: simulate
    decision_type: none
    time_structure: events
    relation_structure: network
    uncertainty: stochastic
    traits: [state_transitions]
    risk: {ambiguity: medium, model_uncertainty: high}
