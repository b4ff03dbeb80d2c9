# What each method is for. These summaries are for people: only method-routing.yaml affects a score.
methods:
  lp:
    family: optimization
    name: Linear programming
    use: Divisible quantities, with a linear objective and linear limits; gives a proven optimum and shadow prices.
    avoid: Whole units, fixed charges, either-or rules, or coefficients that are random.
  milp:
    family: optimization
    name: Integer and 0-1 programming
    use: Selection, assignment, location and planning with whole units or logical conditions.
    avoid: An objective that only a simulation can give, or products of continuous variables.
  nlp:
    family: optimization
    name: Constrained nonlinear programming
    use: Continuous decisions under smooth nonlinear objectives and limits.
    avoid: Noisy or stepped functions, and claims of a global optimum without convexity.
  direct-search:
    family: optimization
    name: Enumeration, grid search and bisection
    use: About four variables, a countable set of plans, or one monotone threshold.
    avoid: Many dimensions, or an optimum narrower than any affordable grid.
  metaheuristic:
    family: optimization
    name: Genetic, annealing and swarm search
    use: Rugged, combinatorial or simulated objectives that exact solvers cannot take.
    avoid: Problems that a solver can prove optimal in the time available.
  multi-objective:
    family: optimization
    name: Pareto fronts, weighted sums and goal programming
    use: Goals that really conflict and have no agreed exchange rate.
    avoid: Goals that move together, share a unit, or are limits in disguise.
  dynamic-programming:
    family: optimization
    name: Dynamic programming
    use: Staged decisions whose past is summed up by a small state.
    avoid: States with many continuous parts, or objectives that do not separate by stage.
  mdp:
    family: optimization
    name: Markov decision processes and decision trees
    use: A rule for acting in each state, when the chances of what follows are known.
    avoid: Unknown chances, hidden states, or an opponent who adapts.
  network-path-flow:
    family: optimization
    name: Shortest paths, flows and matchings
    use: Movement, allocation or spread along the arcs of a graph.
    avoid: Visiting every node, or side constraints that couple distant arcs.
  vehicle-routing:
    family: optimization
    name: Tours and vehicle routing
    use: Ordering visits for one or more vehicles, under loads, time windows or range.
    avoid: A single trip between two points, or bulk shipment with no order of visits.
  scheduling:
    family: optimization
    name: Sequencing and dispatch rules
    use: Jobs that compete for machines or people over time.
    avoid: Allocation with no order in time, or the average delay of a fixed rule.
  stochastic-robust:
    family: optimization
    name: Scenario and robust programming
    use: Commitments made before demand, price or yield is known.
    avoid: Uncertainty too small to change the plan, or with no defensible range.
  game-theory:
    family: optimization
    name: Game theory
    use: Several parties whose best choice depends on the others' choices.
    avoid: One planner, or chance treated as if it were an opponent.
  linear-regression:
    family: prediction
    name: Multiple, stepwise and regularised regression
    use: Explaining or predicting a quantity from drivers, with coefficients that can be read.
    avoid: Strong thresholds, dependent rows left unmodelled, or causal claims from observation alone.
  curve-fitting:
    family: prediction
    name: Nonlinear regression and response surfaces
    use: A curve with few parameters whose form follows from the subject.
    avoid: High-degree polynomials, and extrapolation to a plateau that the data never approach.
  mixed-effects:
    family: prediction
    name: Mixed-effects and panel models
    use: Repeated measurements of the same people, sites or batches.
    avoid: One row for each unit, or fewer than about five groups.
  logistic:
    family: prediction
    name: Logistic regression, discriminant analysis and SVM
    use: Labelled classes with a fairly simple boundary, also on small samples.
    avoid: Unlabelled data, or a handful of cases in the rarer class.
  tree-ensemble:
    family: prediction
    name: Trees, random forests and boosting
    use: Tables of hundreds of rows or more, with interactions and thresholds.
    avoid: Tiny samples, and trends that run beyond the range seen in training.
  neural-network:
    family: prediction
    name: Feed-forward and recurrent networks
    use: Large samples, above all of images, text or signals.
    avoid: Small tables, and questions that ask for a formula or an explanation.
  arima:
    family: prediction
    name: ARIMA, SARIMA and VAR
    use: Regularly spaced series of about fifty points or more, with stable autocorrelation.
    avoid: Very short series, recent breaks, or demand that is mostly zero.
  exp-smoothing:
    family: prediction
    name: Holt-Winters and decomposition
    use: Short-range forecasts of series made of level, trend and season.
    avoid: Series driven by outside decisions, or with under two seasonal cycles.
  grey-model:
    family: prediction
    name: Grey model GM(1,1)
    use: Four to about fifteen positive values that grow or decay almost exponentially.
    avoid: Seasonal, oscillating or saturating series, and long horizons.
  markov-chain:
    family: prediction
    name: Markov chains and hidden states
    use: Movement among a few states at steady rates.
    avoid: Long memory, drifting rates, or too few transitions for the states chosen.
  clustering:
    family: prediction
    name: K-means, hierarchical and density clustering
    use: Finding groups among unlabelled objects.
    avoid: Classes that are already known, or a continuum with no gaps.
  hypothesis-test:
    family: prediction
    name: Tests, ANOVA, sampling plans and correlation
    use: Deciding whether a difference or association exceeds chance, or how much to sample.
    avoid: Hypotheses picked after seeing the data, and proving that there is no effect.
  bayesian:
    family: prediction
    name: Bayesian estimation
    use: Sparse data with real prior knowledge, or uncertainty that must be carried into a decision.
    avoid: A prior that has no source and yet decides the answer.
  interpolation:
    family: prediction
    name: Splines and kriging
    use: Values between measured places or times.
    avoid: Places outside the sampled region, or across a cliff or barrier.
  survival:
    family: prediction
    name: Survival analysis
    use: The time until an event, when some subjects are censored.
    avoid: Censoring that depends on the event, or very few events.
  compositional:
    family: prediction
    name: Compositional data analysis
    use: Regression, classification or clustering of parts that sum to a whole.
    avoid: Absolute amounts, or parts that are mostly absent.
  ahp:
    family: evaluation
    name: Analytic hierarchy process
    use: Weights for a few criteria that only judgement can compare.
    avoid: Invented expert opinions, or more than nine items in one comparison.
  entropy-topsis:
    family: evaluation
    name: Entropy weights and TOPSIS
    use: Ranking many objects on measured indicators.
    avoid: Importance that is known to differ from spread, and duplicate indicators.
  fuzzy-evaluation:
    family: evaluation
    name: Fuzzy comprehensive evaluation
    use: Assigning verbal grades whose boundaries are vague.
    avoid: Fine rankings from exact data, or grades that a standard already defines sharply.
  pca-factor:
    family: evaluation
    name: Principal components and factor analysis
    use: Reducing many correlated indicators to a few dimensions.
    avoid: Weak correlations, nominal data, or hardly more objects than indicators.
  dea:
    family: evaluation
    name: Data envelopment analysis
    use: Relative efficiency of similar units with several inputs and outputs.
    avoid: Few units, noisy measurements, or units that do different work.
  grey-relational:
    family: evaluation
    name: Grey relational analysis
    use: Ordering a few short sequences by closeness to a reference.
    avoid: Claims of cause, significance or direction of effect.
  network-centrality:
    family: evaluation
    name: Centrality and communities
    use: Finding the important nodes or the natural groups of a network.
    avoid: Graphs made by an arbitrary threshold, or with many links unobserved.
  ode:
    family: mechanism
    name: Ordinary differential equations
    use: A few quantities that evolve by known laws of rate or motion.
    avoid: Variation in space that matters, or counts so small that chance dominates.
  pde:
    family: mechanism
    name: Partial differential equations
    use: Heat, diffusion, waves or flow that vary in space.
    avoid: Bodies that are nearly uniform, or boundaries about which nothing is known.
  geometry:
    family: mechanism
    name: Coordinates, kinematics and rays
    use: Positions, coverage, shadows and collisions that follow from shapes and constraints.
    avoid: Motion that forces and inertia decide.
  force-balance:
    family: mechanism
    name: Statics and conservation balances
    use: Systems at rest or in steady state.
    avoid: Transients, resonance, or structures whose forces depend on unknown stiffness.
  inverse-fit:
    family: mechanism
    name: Parameter estimation through a forward model
    use: Recovering physical parameters from measured responses.
    avoid: Parameters that the measurements cannot tell apart.
  compartment:
    family: mechanism
    name: Epidemic, population and competition models
    use: Large, well-mixed populations that move between a few classes.
    avoid: Small populations, or contact that is local or very uneven.
  monte-carlo:
    family: mechanism
    name: Monte Carlo simulation
    use: Carrying random inputs through a model to probabilities and quantiles.
    avoid: Exact answers within reach, or very rare events sampled naively.
  discrete-event:
    family: mechanism
    name: Discrete-event simulation
    use: Entities that wait for, hold and release resources under detailed rules.
    avoid: Continuous dynamics, or a queue that a formula already solves.
  queueing:
    family: mechanism
    name: Analytic queueing models
    use: Long-run waits and staffing under steady random arrivals.
    avoid: Overload, sharp peaks, or arrivals by timetable.
  cellular-agent:
    family: mechanism
    name: Cellular automata and agent models
    use: Collective patterns that arise from local rules.
    avoid: Well-mixed systems, or rules that no observation can calibrate.
