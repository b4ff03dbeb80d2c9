# How each method is scored for a signature. "when" is CEL over sig, the merged signature.
# Conditions use only == and in, so an unknown dimension counts neither for nor against a method.
# Routes cite these ids: never rename one, or give it another meaning.
# The conditions and weights are model-labelled, from common contest practice.
methods:
  lp: # linear programming
    family: optimization
    positive:
      - {id: lp.core, weight: 4, when: 'sig.objective == "optimize" && sig.decision_type == "continuous" && sig.relation_structure == "linear"'}
    negative:
      - {id: lp.random, weight: 4, when: 'sig.uncertainty == "stochastic"'}
    hints:
      - {id: lp.certain, weight: 1, when: 'sig.uncertainty == "none"'}

  milp: # integer and 0-1 programming
    family: optimization
    positive:
      - {id: milp.core, weight: 4, when: 'sig.objective == "optimize" && sig.decision_type in ["integer", "mixed"] && sig.relation_structure in ["linear", "network"]'}
    negative:
      - {id: milp.blackbox, weight: 4, when: '"black_box" in sig.traits'}
    hints:
      - {id: milp.linear, weight: 1, when: 'sig.relation_structure == "linear"'}
      - {id: milp.periods, weight: 1, when: 'sig.time_structure == "stages"'}

  nlp: # constrained nonlinear programming
    family: optimization
    positive:
      - {id: nlp.core, weight: 4, when: 'sig.objective == "optimize" && sig.decision_type == "continuous" && sig.relation_structure in ["nonlinear", "geometric", "empirical"]'}
    negative:
      - {id: nlp.blackbox, weight: 4, when: '"black_box" in sig.traits'}
    hints:
      - {id: nlp.smooth, weight: 1, when: 'sig.relation_structure == "nonlinear"'}

  direct-search: # enumeration, grid, bisection
    family: optimization
    positive:
      - {id: direct-search.core, weight: 4, when: 'sig.objective == "optimize" && "few_variables" in sig.traits'}
    hints:
      - {id: direct-search.simulator, weight: 1, when: 'sig.relation_structure in ["ode", "pde", "geometric"]'}
      - {id: direct-search.blackbox, weight: 1, when: '"black_box" in sig.traits'}

  metaheuristic: # genetic, annealing, swarm
    family: optimization
    positive:
      - {id: metaheuristic.core, weight: 4, when: 'sig.objective == "optimize" && "black_box" in sig.traits'}
      - {id: metaheuristic.rugged, weight: 2, when: 'sig.objective == "optimize" && sig.relation_structure in ["nonlinear", "geometric", "ode", "pde"]'}
      - {id: metaheuristic.order, weight: 2, when: 'sig.decision_type == "permutation"'}
    negative:
      - {id: metaheuristic.exact, weight: 4, when: 'sig.relation_structure == "linear" && sig.decision_type == "continuous"'}
    hints:
      - {id: metaheuristic.mixed, weight: 1, when: 'sig.decision_type == "mixed"'}

  multi-objective: # Pareto, weighted sum, goals
    family: optimization
    positive:
      - {id: multi-objective.core, weight: 4, when: 'sig.objective == "optimize" && "multi_objective" in sig.traits'}

  dynamic-programming: # staged recursion
    family: optimization
    positive:
      - {id: dynamic-programming.core, weight: 4, when: 'sig.objective == "optimize" && sig.time_structure == "stages" && sig.decision_type == "policy"'}
      - {id: dynamic-programming.staged, weight: 2, when: 'sig.objective == "optimize" && sig.time_structure == "stages" && sig.decision_type == "integer"'}
    hints:
      - {id: dynamic-programming.certain, weight: 1, when: 'sig.uncertainty == "none"'}

  mdp: # Markov decisions, decision trees
    family: optimization
    positive:
      - {id: mdp.core, weight: 4, when: 'sig.objective == "optimize" && sig.decision_type == "policy" && sig.uncertainty == "stochastic"'}
    hints:
      - {id: mdp.states, weight: 1, when: '"state_transitions" in sig.traits'}

  network-path-flow: # shortest path, flow, matching
    family: optimization
    positive:
      - {id: network-path-flow.core, weight: 4, when: 'sig.objective == "optimize" && sig.relation_structure == "network"'}
      - {id: network-path-flow.spread, weight: 2, when: 'sig.objective == "simulate" && sig.relation_structure == "network"'}
    hints:
      - {id: network-path-flow.certain, weight: 1, when: 'sig.uncertainty == "none"'}

  vehicle-routing: # tours, TSP, VRP
    family: optimization
    positive:
      - {id: vehicle-routing.core, weight: 4, when: 'sig.objective == "optimize" && sig.decision_type == "permutation" && sig.relation_structure == "network"'}
    hints:
      - {id: vehicle-routing.spatial, weight: 1, when: '"spatial" in sig.traits'}

  scheduling: # sequencing, dispatch rules
    family: optimization
    positive:
      - {id: scheduling.core, weight: 4, when: 'sig.objective == "optimize" && "shared_resources" in sig.traits'}
    hints:
      - {id: scheduling.events, weight: 1, when: 'sig.time_structure == "events"'}
      - {id: scheduling.order, weight: 1, when: 'sig.decision_type == "permutation"'}

  stochastic-robust: # scenario and robust programming
    family: optimization
    positive:
      - {id: stochastic-robust.core, weight: 4, when: 'sig.objective == "optimize" && sig.uncertainty in ["stochastic", "scenario"] && sig.decision_type in ["continuous", "integer", "mixed"]'}
    hints:
      - {id: stochastic-robust.scenarios, weight: 1, when: 'sig.uncertainty == "scenario"'}

  game-theory: # equilibria between players
    family: optimization
    positive:
      - {id: game-theory.core, weight: 4, when: '"adversarial" in sig.traits'}
    hints:
      - {id: game-theory.agents, weight: 1, when: 'sig.relation_structure == "agents"'}

  linear-regression: # multiple, stepwise, regularised
    family: prediction
    positive:
      - {id: linear-regression.core, weight: 4, when: 'sig.objective == "regress" && sig.relation_structure in ["linear", "empirical"]'}
      - {id: linear-regression.drivers, weight: 2, when: 'sig.objective == "forecast" && "exogenous" in sig.traits'}
    negative:
      - {id: linear-regression.nodata, weight: 4, when: 'sig.data_volume == "none"'}
    hints:
      - {id: linear-regression.explain, weight: 1, when: '"interpretable" in sig.traits'}
      - {id: linear-regression.few, weight: 1, when: 'sig.data_volume in ["tiny", "small"]'}

  curve-fitting: # nonlinear regression, response surface
    family: prediction
    positive:
      - {id: curve-fitting.core, weight: 4, when: 'sig.objective == "regress" && sig.relation_structure == "nonlinear"'}
      - {id: curve-fitting.trend, weight: 2, when: 'sig.objective == "forecast" && sig.relation_structure == "nonlinear"'}
    negative:
      - {id: curve-fitting.nodata, weight: 4, when: 'sig.data_volume == "none"'}
    hints:
      - {id: curve-fitting.few, weight: 1, when: 'sig.data_volume in ["tiny", "small"]'}

  mixed-effects: # repeated measures, panels
    family: prediction
    positive:
      - {id: mixed-effects.core, weight: 4, when: 'sig.objective in ["regress", "infer"] && "grouped" in sig.traits'}
    negative:
      - {id: mixed-effects.nodata, weight: 4, when: 'sig.data_volume in ["none", "tiny"]'}
    hints:
      - {id: mixed-effects.explain, weight: 1, when: '"interpretable" in sig.traits'}

  logistic: # logistic, discriminant, SVM
    family: prediction
    positive:
      - {id: logistic.core, weight: 4, when: 'sig.objective == "classify"'}
    negative:
      - {id: logistic.nodata, weight: 4, when: 'sig.data_volume == "none"'}
    hints:
      - {id: logistic.explain, weight: 1, when: '"interpretable" in sig.traits'}
      - {id: logistic.few, weight: 1, when: 'sig.data_volume in ["tiny", "small"]'}

  tree-ensemble: # trees, forests, boosting
    family: prediction
    positive:
      - {id: tree-ensemble.core, weight: 4, when: 'sig.objective in ["classify", "regress"] && sig.relation_structure == "empirical"'}
      - {id: tree-ensemble.drivers, weight: 2, when: 'sig.objective == "forecast" && "exogenous" in sig.traits && sig.data_volume in ["medium", "large"]'}
    negative:
      - {id: tree-ensemble.few, weight: 4, when: 'sig.data_volume in ["none", "tiny"]'}
    hints:
      - {id: tree-ensemble.many, weight: 1, when: 'sig.data_volume in ["medium", "large"]'}

  neural-network: # feed-forward, recurrent
    family: prediction
    positive:
      - {id: neural-network.core, weight: 4, when: 'sig.objective in ["classify", "regress", "forecast"] && sig.data_volume == "large"'}
    negative:
      - {id: neural-network.explain, weight: 4, when: '"interpretable" in sig.traits'}
    hints:
      - {id: neural-network.raw, weight: 1, when: '"unstructured" in sig.traits'}

  arima: # ARIMA, SARIMA, VAR
    family: prediction
    positive:
      - {id: arima.core, weight: 4, when: 'sig.objective == "forecast" && sig.time_structure == "series"'}
    negative:
      - {id: arima.short, weight: 4, when: 'sig.data_volume in ["none", "tiny"]'}
    hints:
      - {id: arima.season, weight: 1, when: '"seasonal" in sig.traits'}
      - {id: arima.long, weight: 1, when: 'sig.data_volume in ["medium", "large"]'}

  exp-smoothing: # Holt-Winters, decomposition
    family: prediction
    positive:
      - {id: exp-smoothing.core, weight: 4, when: 'sig.objective == "forecast" && sig.time_structure == "series"'}
    negative:
      - {id: exp-smoothing.nodata, weight: 4, when: 'sig.data_volume == "none"'}
    hints:
      - {id: exp-smoothing.season, weight: 1, when: '"seasonal" in sig.traits'}

  grey-model: # GM(1,1)
    family: prediction
    positive:
      - {id: grey-model.core, weight: 4, when: 'sig.objective == "forecast" && sig.time_structure == "series" && sig.data_volume == "tiny"'}
    negative:
      - {id: grey-model.season, weight: 4, when: '"seasonal" in sig.traits'}
    hints:
      - {id: grey-model.trend, weight: 1, when: '"monotone" in sig.traits'}

  markov-chain: # chains, hidden states
    family: prediction
    positive:
      - {id: markov-chain.core, weight: 4, when: 'sig.objective in ["forecast", "simulate", "regress"] && "state_transitions" in sig.traits'}
    hints:
      - {id: markov-chain.random, weight: 1, when: 'sig.uncertainty == "stochastic"'}

  clustering: # k-means, hierarchical, density
    family: prediction
    positive:
      - {id: clustering.core, weight: 4, when: 'sig.objective == "cluster"'}
    negative:
      - {id: clustering.nodata, weight: 4, when: 'sig.data_volume == "none"'}

  hypothesis-test: # tests, ANOVA, sampling plans, correlation
    family: prediction
    positive:
      - {id: hypothesis-test.core, weight: 4, when: 'sig.objective == "infer"'}
    hints:
      - {id: hypothesis-test.random, weight: 1, when: 'sig.uncertainty in ["stochastic", "noise"]'}

  bayesian: # posterior estimation
    family: prediction
    positive:
      - {id: bayesian.core, weight: 4, when: 'sig.objective == "infer" && sig.uncertainty == "stochastic"'}
      - {id: bayesian.sparse, weight: 2, when: 'sig.objective in ["calibrate", "forecast"] && sig.uncertainty == "stochastic"'}
    hints:
      - {id: bayesian.few, weight: 1, when: 'sig.data_volume in ["none", "tiny"]'}

  interpolation: # splines, kriging
    family: prediction
    positive:
      - {id: interpolation.core, weight: 4, when: 'sig.objective == "regress" && "spatial" in sig.traits'}
    negative:
      - {id: interpolation.nodata, weight: 4, when: 'sig.data_volume == "none"'}

  survival: # Kaplan-Meier, Cox, accelerated failure time
    family: prediction
    positive:
      - {id: survival.core, weight: 6, when: 'sig.objective in ["regress", "infer", "forecast", "optimize"] && "censored" in sig.traits'}
    negative:
      - {id: survival.nodata, weight: 6, when: 'sig.data_volume == "none"'}

  compositional: # log-ratio analysis
    family: prediction
    positive:
      - {id: compositional.core, weight: 6, when: 'sig.objective in ["regress", "classify", "cluster", "infer", "forecast"] && "compositional" in sig.traits'}
    negative:
      - {id: compositional.nodata, weight: 6, when: 'sig.data_volume == "none"'}

  ahp: # pairwise weights
    family: evaluation
    positive:
      - {id: ahp.core, weight: 4, when: 'sig.objective == "rank" && sig.uncertainty == "subjective"'}
    hints:
      - {id: ahp.nodata, weight: 1, when: 'sig.data_volume in ["none", "tiny"]'}

  entropy-topsis: # data weights, distance to ideal
    family: evaluation
    positive:
      - {id: entropy-topsis.core, weight: 4, when: 'sig.objective == "rank" && sig.relation_structure == "indicators"'}
    negative:
      - {id: entropy-topsis.nodata, weight: 4, when: 'sig.data_volume == "none"'}
    hints:
      - {id: entropy-topsis.data, weight: 1, when: 'sig.data_volume in ["small", "medium", "large"]'}

  fuzzy-evaluation: # graded membership
    family: evaluation
    positive:
      - {id: fuzzy-evaluation.core, weight: 4, when: 'sig.objective == "rank" && sig.uncertainty == "subjective" && sig.relation_structure == "indicators"'}

  pca-factor: # components, factors
    family: evaluation
    positive:
      - {id: pca-factor.core, weight: 4, when: 'sig.objective == "rank" && "correlated" in sig.traits'}
      - {id: pca-factor.reduce, weight: 2, when: 'sig.objective in ["cluster", "classify", "regress"] && "correlated" in sig.traits'}
    negative:
      - {id: pca-factor.few, weight: 4, when: 'sig.data_volume in ["none", "tiny"]'}

  dea: # relative efficiency
    family: evaluation
    positive:
      - {id: dea.core, weight: 4, when: 'sig.objective == "rank" && "input_output" in sig.traits'}
    negative:
      - {id: dea.nodata, weight: 4, when: 'sig.data_volume == "none"'}
    hints:
      - {id: dea.data, weight: 1, when: 'sig.data_volume in ["small", "medium"]'}

  grey-relational: # closeness to a reference
    family: evaluation
    positive:
      - {id: grey-relational.core, weight: 4, when: 'sig.objective == "rank" && sig.relation_structure == "indicators" && sig.data_volume == "tiny"'}

  network-centrality: # centrality, communities
    family: evaluation
    positive:
      - {id: network-centrality.core, weight: 4, when: 'sig.objective in ["rank", "cluster"] && sig.relation_structure == "network"'}

  ode: # rate and motion equations
    family: mechanism
    positive:
      - {id: ode.core, weight: 4, when: 'sig.relation_structure == "ode"'}
    negative:
      - {id: ode.static, weight: 4, when: 'sig.time_structure == "static"'}
    hints:
      - {id: ode.forward, weight: 1, when: 'sig.objective == "simulate"'}
      - {id: ode.time, weight: 1, when: 'sig.time_structure == "continuous"'}

  pde: # finite differences, finite elements
    family: mechanism
    positive:
      - {id: pde.core, weight: 4, when: 'sig.relation_structure == "pde"'}
    hints:
      - {id: pde.forward, weight: 1, when: 'sig.objective == "simulate"'}
      - {id: pde.spatial, weight: 1, when: '"spatial" in sig.traits'}

  geometry: # coordinates, kinematics, rays
    family: mechanism
    positive:
      - {id: geometry.core, weight: 4, when: 'sig.relation_structure == "geometric"'}
    hints:
      - {id: geometry.forward, weight: 1, when: 'sig.objective == "simulate"'}

  force-balance: # statics, conservation balances
    family: mechanism
    positive:
      - {id: force-balance.core, weight: 4, when: '"equilibrium" in sig.traits'}
    hints:
      - {id: force-balance.static, weight: 1, when: 'sig.time_structure == "static"'}

  inverse-fit: # least squares through a forward model
    family: mechanism
    positive:
      - {id: inverse-fit.core, weight: 4, when: 'sig.objective == "calibrate"'}
    negative:
      - {id: inverse-fit.nodata, weight: 4, when: 'sig.data_volume == "none"'}
    hints:
      - {id: inverse-fit.noise, weight: 1, when: 'sig.uncertainty == "noise"'}

  compartment: # epidemic, population, competition
    family: mechanism
    positive:
      - {id: compartment.core, weight: 4, when: '"populations" in sig.traits'}
    negative:
      - {id: compartment.static, weight: 4, when: 'sig.time_structure == "static"'}
    hints:
      - {id: compartment.ode, weight: 1, when: 'sig.relation_structure == "ode"'}

  monte-carlo: # random sampling
    family: mechanism
    positive:
      - {id: monte-carlo.core, weight: 4, when: 'sig.objective == "simulate" && sig.uncertainty in ["stochastic", "scenario"]'}
      - {id: monte-carlo.risk, weight: 2, when: 'sig.objective in ["optimize", "forecast"] && sig.uncertainty in ["stochastic", "scenario"]'}

  discrete-event: # event simulation
    family: mechanism
    positive:
      - {id: discrete-event.core, weight: 4, when: 'sig.time_structure == "events"'}
    hints:
      - {id: discrete-event.random, weight: 1, when: 'sig.uncertainty == "stochastic"'}

  queueing: # analytic queues
    family: mechanism
    positive:
      - {id: queueing.core, weight: 4, when: '"queues" in sig.traits'}
    negative:
      - {id: queueing.certain, weight: 4, when: 'sig.uncertainty == "none"'}
    hints:
      - {id: queueing.random, weight: 1, when: 'sig.uncertainty == "stochastic"'}

  cellular-agent: # cellular automata, agents
    family: mechanism
    positive:
      - {id: cellular-agent.core, weight: 4, when: 'sig.relation_structure == "agents"'}
    hints:
      - {id: cellular-agent.spatial, weight: 1, when: '"spatial" in sig.traits'}
      - {id: cellular-agent.forward, weight: 1, when: 'sig.objective == "simulate"'}
