defaults:
  data_volume: tiny
  risk: {ambiguity: low, consequence: medium, model_uncertainty: low}
questions:
  Q1: {objective: forecast, decision_type: none, time_structure: series, uncertainty: noise, relation_structure: empirical}
  Q2: {objective: optimize, decision_type: integer, time_structure: stages, uncertainty: none, relation_structure: linear}
