questions:
  Q1:
    data_volume: tiny
    decision_type: none
    objective: forecast
    relation_structure: empirical
    risk:
      ambiguity: low
      consequence: medium
      model_uncertainty: low
    time_structure: series
    uncertainty: noise
  Q2:
    data_volume: tiny
    decision_type: integer
    objective: optimize
    relation_structure: linear
    risk:
      ambiguity: low
      consequence: medium
      model_uncertainty: low
    time_structure: stages
    uncertainty: none
