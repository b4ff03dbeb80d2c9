# Thresholds are customary starting points. The precision that a question asks for comes first.
recipes:
  - id: lp
    chinese_name: 线性规划
    tools: scipy.optimize.linprog (HiGHS); MATLAB linprog
    signature:
      - Decisions are divisible, and each unit adds the same cost and uses the same resources.
      - Any absolute value, maximum or piecewise cost is convex and minimized, so it can be written with extra variables.
    anti_signature:
      - There is a setup charge, a minimum batch, a volume discount or an either-or rule.
      - Quantities are so small that rounding them to whole units changes the plan.
    required_data:
      - Unit costs or returns, resource use per unit, capacities and demands, all for the same period.
    baseline:
      - Fill greedily by return per unit of the scarcest resource.
    design:
      - Name the index sets, and give each variable a unit and bounds.
      - Write one row for each resource, demand and stock balance, with opening and closing stock.
      - Multiply out blending ratios so that they are linear.
      - Decide which shadow prices the question needs.
    diagnostic_probes:
      - "Solve with a zero objective: infeasibility means that the data or the reading conflict, and penalized slacks show where."
      - "Solve once and count fractional values among indivisible goods: if rounding breaks a row, integers are needed."
    implementation:
      - Build a sparse matrix with named rows and columns.
      - Rescale units until nonzero coefficients span about six orders of magnitude or less.
      - Set the sense and the bounds explicitly, since SciPy's linprog minimizes and takes variables to be non-negative.
      - Solve with HiGHS or a like solver, and save the status, values, slacks and duals.
    invariants:
      - Every row and bound holds to 1e-6, relative to its scale.
      - A row with slack has a zero dual price.
    validation:
      - Primal and dual objectives agree to a relative 1e-6.
      - "Move one binding capacity slightly and solve again: unless the basis is degenerate, the change is the shadow price times the move."
      - Fix the objective at its optimum and range each key variable, to reveal alternative optima.
    stop_conditions:
      - The status is infeasible, unbounded or anything else but optimal.
      - The exported plan breaks a row once it is rounded.
    fallback:
      - "milp: whole units or logical conditions matter."
      - "stochastic-robust: plausible changes in the coefficients make the plan infeasible."
    failure_patterns:
      - An unbounded model is cured with an arbitrary cap, when a demand limit was missing.
      - A shadow price is applied beyond the range in which its basis holds.
      - A variable that may be negative keeps the solver's default bound of zero.
    audit:
      - Which rows bind, and does that make sense for the business?
      - Is one of many optimal vertices presented as the only best plan?

  - id: milp
    chinese_name: 混合整数线性规划
    tools: scipy.optimize.milp, PuLP or Gurobi; MATLAB intlinprog
    signature:
      - Choices are yes-or-no or whole counts, and costs and limits are linear once they are made.
      - Conditions such as if-then, at-most-k and fixed charge link the choices.
    anti_signature:
      - Two continuous variables multiply each other.
      - The value of a plan is known only by running a simulator.
    required_data:
      - Every option with its cost and resource use, the logical rules, and a true upper bound for each switched quantity.
    baseline:
      - A greedy feasible plan, with the linear relaxation as the bound on the other side.
    design:
      - Define each binary as a sentence that is true or false.
      - Link a quantity to its switch by x <= M y, with M the smallest valid bound for that row.
      - Linearize a product with a binary exactly, and check each logical row against its truth table.
      - Order interchangeable machines or sites to remove symmetry.
    diagnostic_probes:
      - "Compare the relaxation with the greedy plan: a wide gap suggests a weak formulation or a poor greedy rule."
      - "Solve at a tenth, a quarter and half of full size: if the gap stops closing, plan to decompose."
    implementation:
      - Create variables only for allowed combinations.
      - Give the greedy plan as a start where the solver accepts one.
      - Fix the seed, the threads, the relative gap and a node limit, as a wall-clock limit does not repeat.
      - Round the integers to nearest, fix them, and solve again for the continuous part.
      - Save the incumbent, the best bound and the reason for ending.
    invariants:
      - Integer variables are within 1e-5 of a whole number before rounding.
      - When minimizing, relaxation <= best bound <= incumbent.
      - A quantity whose switch is off is exactly zero in the export.
    validation:
      - Match brute force on an instance of at most 20 binaries.
      - Test the exported plan against the rules as worded, not as linearized.
      - "Double each M: a better optimum means that it was cutting off valid plans."
    stop_conditions:
      - The search ends with no incumbent.
      - The remaining gap exceeds the difference between plans that the conclusion compares.
    fallback:
      - "metaheuristic: no useful incumbent is found at full size."
      - "dynamic-programming: periods are linked only by a small state."
    failure_patterns:
      - A huge M lets flow through a switch of 0.000001.
      - A cast to integer truncates 0.9999999 to zero.
      - Only one direction of an if-and-only-if is modelled.
    audit:
      - Where does each M come from?
      - Is the final gap printed beside the objective?

  - id: nlp
    chinese_name: 非线性规划
    tools: scipy.optimize.minimize or Ipopt; MATLAB fmincon
    signature:
      - Variables are continuous, and the objective and limits have derivatives throughout the feasible region.
    anti_signature:
      - The functions contain rounding, table jumps or simulation noise.
      - There are so many local optima that starts almost never agree.
    required_data:
      - Formulas with their domains, physical bounds for each variable, and if possible one feasible design.
    baseline:
      - The present design, or the best of some hundred feasible random points.
    design:
      - Test for convexity first, trying a log transform on products of powers.
      - Replace a minimized maximum or absolute value by an extra variable and inequalities.
      - Bound variables away from the singularities of logarithms, roots and quotients.
      - Keep a fitted objective within the region of its data.
    diagnostic_probes:
      - "Run 20 scattered starts: one common value suggests a single basin, and several call for a global stage."
      - "Plot slices through the best point: kinks or jitter rule out gradient methods."
    implementation:
      - Scale variables, objective and constraints to order one.
      - Supply exact or automatic derivatives, and compare them with central differences.
      - Use SQP or an interior-point method, minding that SciPy's inequality dictionaries mean g(x) >= 0.
      - Launch from a seeded Latin hypercube, and keep the best point that is both converged and feasible.
    invariants:
      - No evaluation returns NaN or infinity.
      - Scaled constraint violation at the answer is below 1e-6.
    validation:
      - The gradient of the Lagrangian is near zero, and active inequalities have multipliers of the right sign.
      - Small feasible perturbations bring no improvement, which guards against a saddle.
      - A second algorithm reaches the same value.
    stop_conditions:
      - The solver ends on a failed line search or its iteration cap.
      - The best value is still improving as starts are added.
    fallback:
      - "direct-search: there are few variables and derivatives are unreliable."
      - "metaheuristic: basins are too many for multistart."
    failure_patterns:
      - The starting point comes back as the solution because bad scaling made the gradient look like zero.
      - A stationary point of a nonconvex problem is announced as global.
    audit:
      - How many starts reached the reported value?
      - Is convexity shown, or the claim limited to a local optimum?

  - id: direct-search
    chinese_name: 枚举、网格搜索与二分法
    tools: itertools, scipy.optimize.brute and bisect
    signature:
      - There are at most about four continuous variables, or a finite set of plans that can all be tried.
      - Or one threshold is sought, and feasibility changes only once along it.
    anti_signature:
      - Grid points times the cost of one evaluation exceed the time available.
      - Good points fill a sliver of the region, as with a brief interception window.
    required_data:
      - An evaluator of objective and feasibility, justified ranges, and the precision asked for.
    baseline:
      - The best of the range's corners and its centre.
    design:
      - Eliminate variables through equalities and symmetry.
      - Enumerate discrete choices, bisect a monotone condition, and use golden section only on a unimodal curve.
      - Choose a first step smaller than the narrowest feature that the physics allows.
    diagnostic_probes:
      - "Scan some 50 points along each axis: more than one change of feasibility forbids plain bisection."
      - "Shift the coarse grid by half a step: a different winning region means that it is too coarse."
    implementation:
      - Generate grid points from integer indexes, so that both ends are included.
      - Store the value and feasibility of every point.
      - Refine around several of the best separate cells.
      - Bisect until the bracket is under half the last required digit, and return its feasible end.
    invariants:
      - A bisection bracket always has one feasible and one infeasible end.
      - Refinement never worsens the best value.
      - An enumeration visits exactly as many plans as the counting formula gives.
    validation:
      - Halving the final step leaves the reported digits alone.
      - One unit of precision beyond a reported threshold is infeasible.
    stop_conditions:
      - The winner lies on an edge of the range that the problem does not impose.
      - No sampled point is feasible, or the objective is flat at all of them.
    fallback:
      - "nlp: the function is smooth and more precision is needed."
      - "metaheuristic: the grid grows too large."
    failure_patterns:
      - A collision that appears and then clears is treated as monotone.
      - The answer has more decimals than the grid.
      - Optimizing one variable at a time is described as exhaustive.
    audit:
      - What excludes a better point between the grid's nodes?
      - Are ties reported, and broken by a stated rule?

  - id: metaheuristic
    chinese_name: 遗传算法、模拟退火与粒子群算法
    tools: scipy.optimize.differential_evolution, dual_annealing or pymoo; MATLAB ga
    signature:
      - Any candidate can be scored, but the landscape is discontinuous, multimodal or combinatorial.
      - Thousands of evaluations are affordable, and a good plan without proof will do.
    anti_signature:
      - The model is linear or convex, or an integer solver closes its gap.
      - Almost every random candidate is infeasible and no repair is known.
    required_data:
      - A repeatable evaluator, variable ranges or an encoding, and a budget counted in evaluations.
    baseline:
      - Random search and restarted hill climbing, each with the same number of evaluations.
    design:
      - Pick an encoding that satisfies the hard constraints by construction, and repair the rest.
      - Use differential evolution or CMA-ES for real vectors, and annealing with problem-specific moves for orders and subsets.
      - Rank any feasible candidate above any infeasible one.
      - Where the objective is mostly zero, guide the search by a measure of near misses.
    diagnostic_probes:
      - "Score 1,000 random candidates: under 1% feasible or nonzero calls for a new encoding or constructed starts."
      - "Make five short runs: a spread as large as the gain over random search means that the budget or the moves are inadequate."
    implementation:
      - Test the decoder and evaluator on plans worked by hand.
      - Put a constructive solution among the starting candidates.
      - For annealing, set the first temperature so that about half or more of worsening moves are accepted.
      - Run at least ten seeds to a fixed evaluation count, logging the best so far.
      - Polish each winner by local search, and score it at full fidelity.
    invariants:
      - The stored best never gets worse, and is a copy that later moves cannot alter.
      - Every operator yields a valid encoding, such as a permutation with no repeats.
    validation:
      - Report best, median and worst over the seeds.
      - Recover the proven optimum of a reduced instance.
      - With a noisy evaluator, score the winner again on fresh random numbers.
    stop_conditions:
      - The winner still carries a penalty.
      - Random search does as well at equal cost.
    fallback:
      - "milp: the structure can be linearized after all."
      - "direct-search: analysis leaves only a few free variables."
    failure_patterns:
      - A flat convergence curve is offered as proof of optimality, when the population has merely collapsed.
      - The search exploits the coarse time step of its simulator.
      - Algorithms are compared by generations though their populations differ.
    audit:
      - Is the result called the best found, with its distance to any known bound?
      - Does each added hybrid step beat the plain algorithm across seeds?

  - id: multi-objective
    chinese_name: 多目标规划
    tools: pymoo (NSGA-II); MATLAB gamultiobj
    signature:
      - Improving one goal worsens another, and the statement gives no price for the exchange.
    anti_signature:
      - All goals convert to money or another common unit.
      - One of the goals is really a fixed requirement.
    required_data:
      - A formula, direction and unit for each goal, and whatever priorities or targets the statement gives.
    baseline:
      - Each goal optimized alone, and the equal-weight sum after scaling.
    design:
      - Build the payoff table, to get the ideal point and an estimate of the nadir.
      - Use lexicographic order for strict priorities, goal programming for targets, and epsilon constraints to trace a front.
      - Reserve NSGA-II for subproblems that no solver can take.
      - State the rule for choosing a compromise before seeing the front.
    diagnostic_probes:
      - "Compare the single-goal optima: if they nearly coincide, one objective is enough."
      - "Sweep eleven weights: jumps between a few plans suggest a nonconvex or discrete front, which needs epsilon constraints."
    implementation:
      - Turn all goals into minimization, and scale them by their ideal-to-nadir ranges.
      - Sweep the bounds on the secondary goals, breaking ties by a second solve to avoid weakly efficient points.
      - Remove dominated and repeated plans.
      - Export the decisions and the unscaled goals of each point, marking the chosen one.
    invariants:
      - No reported point is dominated by another.
      - Tightening an epsilon bound never improves the primary goal.
    validation:
      - The ends of the front match the single-goal optima.
      - A sweep twice as dense hardly changes the hypervolume, for one fixed reference point.
      - Show how the compromise moves as the preference varies.
    stop_conditions:
      - The baseline dominates the recommended plan.
      - The recommendation swings across the front with a slight, unsupported change of weights.
    fallback:
      - "milp: all goals but one can be fixed as limits in a linear model."
      - "ahp: the choice among efficient plans needs explicit judgement."
    failure_patterns:
      - Raw goals are summed, so the one with the largest unit rules.
      - Weighted sums are assumed to reach the nonconvex parts of a front.
      - A front is plotted but no plan is recommended.
    audit:
      - What does the last unit gained in one goal cost in the other?
      - Whose preference chose the final point?

  - id: dynamic-programming
    chinese_name: 动态规划
    tools: NumPy tables or functools.cache
    signature:
      - Decisions come in stages, and a small state holds all of the past that affects the future.
      - The objective accumulates stage by stage.
    anti_signature:
      - States times actions times stages run far beyond 1e8.
      - A constraint spans the whole path and cannot be carried in the state.
    required_data:
      - The initial state, allowed actions, transition, stage reward and terminal value.
    baseline:
      - The myopic rule that takes the best immediate reward.
    design:
      - Define the value function in words, saying whether the state is seen before or after the stage's events.
      - Put remaining budgets, stocks and cooldowns into the state.
      - Write the Bellman recursion, with infinite cost for forbidden terminal states.
      - Justify any rule that prunes dominated states.
    diagnostic_probes:
      - "Look for two histories with one state but different options ahead: finding them means that the state is incomplete."
      - "Count reachable states over the first few stages: explosive growth calls for dominance or a coarser state."
    implementation:
      - Index states by integers, never by floating-point keys.
      - Fill the terminal layer, and mark unreachable entries as infinite.
      - Recurse over the stages, storing the best action beside each value.
      - Trace the plan from the initial state.
    invariants:
      - Each stage reads only finished values of the adjoining stage.
      - Every transition lands within the state's bounds without clipping.
    validation:
      - Playing the traced plan through the original rules earns exactly the table's value.
      - Exhaustive search agrees on a horizon of three or four stages.
      - For a gridded continuous state, doubling the resolution keeps the value within the required precision.
    stop_conditions:
      - The initial state has no finite value.
      - The traced plan is feasible only because states were rounded.
    fallback:
      - "milp: several coupled resources make the state too large."
      - "mdp: transitions turn out to be random."
    failure_patterns:
      - An in-place knapsack loop runs upwards and uses an item twice.
      - A table initialized to zero makes impossible states look free.
      - Consumption is charged one stage early or late.
    audit:
      - Why is the state sufficient?
      - What is leftover stock worth at the end, and who says so?

  - id: mdp
    chinese_name: 马尔可夫决策过程
    tools: value iteration in NumPy, or pymdptoolbox
    signature:
      - The decision maker sees a state, acts, and moves on with known probabilities.
      - The answer is a rule for every state, or a choice at every node of a tree.
    anti_signature:
      - What matters is hidden and no belief state is tractable.
      - Many state-action pairs have neither data nor a law for their transitions.
    required_data:
      - Transition probabilities and rewards for each allowed action, and the horizon, discount or absorbing states.
    baseline:
      - The best fixed action, and a simple threshold rule.
    design:
      - Lay out the order of observing, deciding and chance within one period.
      - Choose finite-horizon, discounted, average or until-absorption reward to match the question.
      - Update probabilities by Bayes' rule after an inspection, and remember what is already known of reworked items.
      - Give loops such as rework a recursive equation.
    diagnostic_probes:
      - "Solve with perfect foresight: if that barely beats the simple rule, a full policy is not worth having."
      - "Move each probability across its confidence interval: a change of action shows which estimate matters."
    implementation:
      - Store sparse transitions, and mask forbidden actions.
      - Use backward induction for a finite horizon, and policy or value iteration otherwise.
      - With discount g, stop value iteration when the largest change is under eps(1-g)/(2g), for an eps-optimal policy.
      - Export the action and its margin over the runner-up for each state.
    invariants:
      - The probabilities out of each state-action pair are non-negative and sum to one.
      - Without discounting, the chosen policy of an episodic problem reaches an absorbing state with probability one.
    validation:
      - Evaluate the policy by solving its linear equations, and compare with the iterated values.
      - Simulated episodes give a mean return within three standard errors of the computed value.
    stop_conditions:
      - Values diverge because some cycle earns reward for ever.
      - The Bellman residual is larger than the margins between the actions that are recommended.
    fallback:
      - "dynamic-programming: replacing chance by its mean changes no action."
      - "monte-carlo: the states are too many, so compare a few parametrized rules by simulation."
    failure_patterns:
      - The maximum is taken inside the expectation, which lets the policy see the outcome.
      - Revenue is counted again at each pass through a rework loop.
      - A discount is introduced only to force convergence.
    audit:
      - Is every part of the state observable when the action is chosen?
      - Does the best expected value hide an unacceptable chance of ruin?

  - id: network-path-flow
    chinese_name: 最短路与网络流
    tools: NetworkX or scipy.sparse.csgraph; MATLAB shortestpath and maxflow
    signature:
      - The task is a cheapest path, largest or cheapest flow, matching, spanning tree or reachability on a graph.
      - Costs add along arcs, and limits belong to single arcs or nodes.
    anti_signature:
      - One route must visit a given set of nodes.
      - Commodities share capacity, or cost rises with congestion.
    required_data:
      - Nodes and arcs with direction, cost and capacity, and each node's supply or demand.
    baseline:
      - The fewest-hop path, or assignment of each demand to its nearest source.
    design:
      - Say what a node and an arc stand for, and which classical problem results.
      - Split a node to give it a capacity, and copy the graph by period to represent time.
      - Balance supply and demand with a dummy node.
      - Turn multiplied reliabilities into added negative logarithms.
    diagnostic_probes:
      - "Count components and test reachability: an isolated demand usually means mismatched ids."
      - "Look for negative costs: they exclude Dijkstra, and a reachable negative cycle leaves no shortest walk."
    implementation:
      - Build the graph with explicit direction, deciding what parallel arcs mean.
      - Use Dijkstra or Bellman-Ford for paths, network simplex for cheapest flow, and the Hungarian method for assignment.
      - Scale costs and capacities to integers for the flow solver.
      - Export the arcs used, with their original ids.
    invariants:
      - Inflow less outflow equals demand at every node, and no arc exceeds its capacity.
      - Consecutive nodes of a path are joined by a real arc in that direction.
    validation:
      - Shortest-path labels satisfy d(v) <= d(u) + w(u,v) on all arcs, with equality along the path.
      - A maximum flow equals the capacity of an exhibited cut.
      - A cheapest flow leaves no negative cycle in the residual graph.
    stop_conditions:
      - Some demand cannot be reached or carried.
      - The solution uses a dummy or prohibitively priced arc that stands for nothing real.
    fallback:
      - "milp: side constraints or fixed charges destroy the network structure."
      - "vehicle-routing: the order of several visits matters."
    failure_patterns:
      - A zero in the adjacency matrix confuses no arc with a free arc.
      - The weight attribute is not passed, so hops are counted.
      - Successive shortest paths are taken without residual arcs, blocking a better flow.
    audit:
      - Which cut is the bottleneck?
      - Are one-way links and transfer times in the graph?

  - id: vehicle-routing
    chinese_name: 旅行商与车辆路径问题
    tools: OR-Tools routing or PyVRP
    signature:
      - Stops must be shared among vehicles and put in order, and travel cost depends on consecutive stops.
    anti_signature:
      - Streets, not points, must be covered, which is arc routing.
      - Every trip is a full load from one origin to one destination.
    required_data:
      - A travel matrix, demands, service times, windows, depots and the fleet's limits.
    baseline:
      - Nearest neighbour or Clarke-Wright savings, followed by 2-opt.
    design:
      - Settle whether routes return, deliveries may be split and vehicles may go out again.
      - Say whether fleet size or distance comes first.
      - For an exact model, use arc variables with subtour cuts or load propagation.
      - Beyond some dozens of customers with side constraints, plan for large-neighbourhood search.
    diagnostic_probes:
      - "Divide total demand by capacity and round up: a smaller fleet of single trips cannot work."
      - "Serve each customer alone from the depot: a missed window then shows an impossible instance or a wrong time unit."
    implementation:
      - Compute road or great-circle distances, scaling before any rounding to integers.
      - Construct feasible routes, carrying load and clock from stop to stop.
      - Improve by relocation, exchange and ruin-and-recreate, for a fixed number of iterations.
      - Export each stop's arrival, wait, departure and load.
    invariants:
      - Each customer is served exactly once, unless splitting is allowed, on a route connected to its depot.
      - Service starts at the later of arrival and the window's opening, and no later than its close.
      - The load stays within capacity along the whole route.
    validation:
      - Add the legs again from the unrounded matrix, the return included.
      - Match an exact solution on about ten customers.
      - Give the distance to an assignment, 1-tree or solver bound.
    stop_conditions:
      - A required customer is dropped, or a loop misses the depot.
      - The plan needs more vehicles or hours than exist.
    fallback:
      - "milp: the instance is small and its side rules are awkward for local search."
      - "clustering: the instance is too large, so form districts and then exchange stops across their borders."
    failure_patterns:
      - Degrees of longitude and latitude are used as plane coordinates.
      - The symmetric 2-opt formula is applied to asymmetric travel times.
      - Service time is left off the clock.
    audit:
      - Do crossing legs on the map have a reason?
      - How much delay can the tightest route absorb?

  - id: scheduling
    chinese_name: 调度与排程
    tools: OR-Tools CP-SAT
    signature:
      - Operations have durations and precedence, and each occupies a limited resource while it runs.
    anti_signature:
      - Only totals per period matter, not start times.
      - Arrivals and durations are so random that no timetable survives.
    required_data:
      - Operations with eligible machines, processing and setup times, release and due dates, and calendars.
    baseline:
      - List scheduling by first come, shortest processing time and earliest due date.
    design:
      - "Fix the objective: makespan, weighted tardiness or throughput within a shift."
      - State whether work can be interrupted, and whether a finished job blocks its machine.
      - Model intervals with no-overlap and cumulative constraints, treating transporters as resources.
      - Use a known optimal rule where one applies, such as Johnson's for two-machine flow-shop makespan.
    diagnostic_probes:
      - "Compute the critical path and the heaviest resource load: a dispatch rule that meets the larger is already optimal for makespan."
      - "Lengthen random durations by a tenth: a collapse favours a reactive rule over a fixed timetable."
    implementation:
      - Express all times as integers in one unit.
      - Take the horizon from the baseline's schedule.
      - Solve by CP-SAT with one worker and a deterministic limit, or search over priority lists with a decoder.
      - Shift operations left where earliness costs nothing, and export job, machine, start and end.
    invariants:
      - Half-open intervals on one machine never overlap, setups included.
      - No operation starts before its release, or before its predecessors and their transport end.
      - Each operation runs once, for its full duration, on an eligible machine.
    validation:
      - Sweep the exported start and end events to check every resource's use.
      - Compare the objective with the lower bound, and explain the bottleneck's idle time on a Gantt chart.
    stop_conditions:
      - The schedule deadlocks under the real buffer sizes.
      - A hard deadline or a shift boundary is broken.
    fallback:
      - "discrete-event: breakdowns and arrivals call for comparing dispatch rules by simulation."
      - "metaheuristic: the exact model is too large to improve on the baseline."
    failure_patterns:
      - One robot or worker is in two places at once.
      - Jobs unfinished at the shift's end count as output.
      - Rescheduling anticipates a breakdown that has not yet happened.
    audit:
      - Which chain of operations fixes the finish time?
      - Are loading, cleaning and travel all charged?

  - id: stochastic-robust
    chinese_name: 随机规划与鲁棒优化
    tools: Pyomo, CVXPY or RSOME; MATLAB YALMIP
    signature:
      - Some decisions are fixed before uncertain quantities are seen, and being wrong has uneven costs.
      - A distribution, a history or credible ranges are available.
    anti_signature:
      - Uncertainty enters only a linear objective and the planner is risk-neutral, so means suffice.
      - Decisions alter the probabilities over many stages.
    required_data:
      - Joint samples or ranges of the uncertain inputs, when each is revealed, and the cost of recourse.
    baseline:
      - The plan that is optimal for mean inputs, scored under the uncertainty.
    design:
      - Separate here-and-now variables from recourse.
      - Choose expectation, CVaR, a chance constraint or a budgeted uncertainty set, and justify the risk level.
      - Keep correlations between inputs and across periods.
      - Provide priced shortage or disposal, so that each scenario has a feasible recourse.
    diagnostic_probes:
      - "Score the mean-value plan on 200 scenarios: a result close to the wait-and-see value leaves nothing to gain."
      - "Solve with two independent scenario sets: plans of clearly different quality mean that more scenarios are needed."
    implementation:
      - Draw separate seeded sets for optimizing and for scoring.
      - Build the extensive form with one copy of the first-stage variables.
      - Write CVaR at level a as the minimum of t + E[max(loss - t, 0)]/(1 - a).
      - Sweep the risk weight or uncertainty budget, and record cost against protection.
    invariants:
      - Scenarios with the same history share the same decisions.
      - For expected cost on one scenario set, wait-and-see <= stochastic optimum <= cost of the mean-value plan.
      - A zero uncertainty budget gives back the nominal solution.
    validation:
      - Fix the first stage, and report mean, tail and violation rate on the unused scenarios.
      - Doubling the scenario count changes that score by less than its sampling error.
    stop_conditions:
      - Out-of-sample violations exceed the promised level.
      - The tail measure rests on fewer than about twenty scenarios.
    fallback:
      - "lp: the value of the stochastic solution is negligible."
      - "mdp: information arrives over many stages with a small state."
    failure_patterns:
      - Each scenario is solved alone, and the plans are averaged.
      - All inputs take their worst value together, giving a needlessly costly plan.
      - Separate 95% constraints are described as a joint 95% guarantee.
    audit:
      - What does protection cost in the nominal case?
      - Where do the ranges and correlations come from?

  - id: game-theory
    chinese_name: 博弈论
    tools: Nashpy or Gambit
    signature:
      - Two or more parties choose for themselves, and each one's payoff depends on the others.
    anti_signature:
      - One authority can dictate every choice.
      - The rival's behaviour is fixed and does not respond.
    required_data:
      - Players, strategies, payoffs, order of moves, and what each knows on moving.
    baseline:
      - Each player's maximin strategy, and the centrally planned optimum.
    design:
      - Choose Nash for simultaneous moves, backward induction for a leader and followers, and Bayesian Nash for private types.
      - For binding agreements, define each coalition's value and use the core or the Shapley value.
      - Give the rule for choosing among several equilibria.
    diagnostic_probes:
      - "Delete strictly dominated strategies repeatedly: one surviving profile is the solution."
      - "Iterate best responses from several starts: cycles hint at mixed strategies, and different limits at several equilibria."
    implementation:
      - Tabulate payoffs with a fixed order of players.
      - Solve a zero-sum game by linear programming, and a small bimatrix game by support enumeration.
      - For continuous strategies, solve the best-response conditions and check the corners.
      - Record every equilibrium found, with each player's payoff.
    invariants:
      - Mixed strategies are probability vectors, and all actions in a player's support earn the same.
      - In a zero-sum game, the maximin and minimax values over mixed strategies coincide.
      - Shapley shares add up to the grand coalition's value.
    validation:
      - "Optimize each player's deviation with the others held fixed: the gain must be within tolerance of zero."
      - Vary the payoffs to find where the equilibrium changes kind.
      - For replicator dynamics, classify rest points by the Jacobian's eigenvalues.
    stop_conditions:
      - Some player has a profitable deviation.
      - Equilibria give opposite advice and nothing selects among them.
    fallback:
      - "mdp: the opponents can be treated as a fixed random environment."
      - "cellular-agent: many players adapt by simple rules."
    failure_patterns:
      - The profile with the largest total payoff is called an equilibrium.
      - The solution rests on a threat that its maker would not carry out.
      - A Shapley allocation is assumed to be in the core.
    audit:
      - Are the payoffs derived from the problem, or chosen to give the desired outcome?
      - Does any strategy use another player's private information?
