# The deep dives that the review matrix needs for a question of medium or high risk. model-audit/ says how to do each.
optimization: [constraint, status, gap, rounding, objective_recomputation]
prediction: [split, leakage, baseline, residual, uncertainty]
evaluation: [direction, normalization, weights, rank_stability]
mechanism: [units, boundary_conditions, conservation, convergence, identifiability]
