# Thresholds are customary starting points. The precision that a question asks for comes first.
recipes:
  - id: ode
    chinese_name: 常微分方程模型
    tools: scipy.integrate.solve_ivp; MATLAB ode45 or ode15s
    signature:
      - A few lumped quantities change continuously, at rates that the present state and inputs determine.
    anti_signature:
      - Gradients inside the body matter, as with a Biot number above about 0.1.
      - Only the final equilibrium is asked for.
    required_data:
      - Rate laws, parameters with units, a full initial state, and the forcing over time.
    baseline:
      - The linearized or constant-coefficient case, solved in closed form.
    design:
      - Derive each equation from a balance or a free-body diagram, and reduce the system to first order.
      - Say whether displacements count from equilibrium, so that static loads are not counted twice.
      - Describe every switch, impact or threshold as an event function.
    diagnostic_probes:
      - "Find the Jacobian's eigenvalues: decay rates that differ a thousandfold call for a stiff solver."
      - "Perturb the initial state slightly: exponential separation limits how far a trajectory can be predicted."
    implementation:
      - Write the right-hand side as a pure function, in SI units.
      - Integrate by an adaptive Runge-Kutta method, or Radau or BDF if stiff, with a relative tolerance near 1e-8 and absolute ones to suit each state.
      - Stop and restart at discontinuities, and cap the step below the shortest pulse.
      - Read the required times from dense output, and average periodic quantities over whole periods after the transient.
    invariants:
      - The change in stored energy or mass equals the input less the losses.
      - With forcing off, a damped system never gains energy.
    validation:
      - Match the closed-form case.
      - Tolerances a hundred times tighter leave the reported digits unchanged.
      - Compare with a measured trajectory that set no parameter.
    stop_conditions:
      - The solver ends before the final time, or its step collapses.
      - The state leaves the range in which the laws hold, such as small angles.
    fallback:
      - "pde: the lumped assumption fails."
      - "inverse-fit: a decisive parameter is unknown but measurements exist."
    failure_patterns:
      - Explicit Euler pumps energy into an oscillator.
      - Quadratic drag is written as v squared, and loses its sign.
      - Frequency in hertz is used as angular frequency.
    audit:
      - Has the transient died out before the steady values are taken?
      - Does each coupling force appear with opposite signs on the two bodies?

  - id: pde
    chinese_name: 偏微分方程模型
    tools: finite differences with scipy.sparse, or FiPy; MATLAB pdepe
    signature:
      - A field such as temperature, concentration or displacement varies in space under a local conservation law.
    anti_signature:
      - Internal mixing is much faster than exchange with the outside.
      - The mesh that would be needed cannot be solved as often as the question demands.
    required_data:
      - Geometry, coefficients of each material, sources, the initial field and a condition on every boundary.
    baseline:
      - A lumped model, or the steady one-dimensional solution.
    design:
      - Reduce the dimension by symmetry, keeping the radial terms of cylinders and spheres.
      - Classify each boundary as fixed value, fixed flux or convective exchange.
      - At interfaces, keep the flux continuous, and the value too unless there is contact resistance.
      - Prefer finite volumes for conservation, and finite elements for irregular shapes.
    diagnostic_probes:
      - "Compute the cell Peclet number: above 2, central differences for advection can oscillate."
      - "Compute the explicit limit, dt <= dx^2/(2 D) for diffusion in one dimension: if that is too costly, go implicit."
    implementation:
      - Put cell faces on the material interfaces, with harmonic means of conductivity.
      - Assemble a sparse system, with boundary terms as accurate as the interior.
      - Step by backward Euler, or by Crank-Nicolson after a few damping steps, and keep explicit advection at a Courant number of at most one.
      - Accumulate boundary fluxes, and interpolate to the points asked for.
    invariants:
      - The change in the field's integral equals net boundary inflow plus sources.
      - Pure diffusion stays within the extremes of its initial, boundary and ambient values.
    validation:
      - Recover an analytic or manufactured solution.
      - On three successively halved meshes, the error falls at the scheme's order.
      - Refine the time step separately, and move any artificial far boundary outwards.
    stop_conditions:
      - The answer changes beyond its required precision on the finest affordable mesh.
      - Sawtooth oscillations or negative concentrations appear.
    fallback:
      - "ode: the field proves almost uniform."
      - "inverse-fit: a transfer coefficient must be recovered from measurements."
    failure_patterns:
      - Conductivity is used where diffusivity belongs.
      - The ambient temperature is imposed on the surface, in place of a convective condition.
      - An implicit scheme's stability is mistaken for accuracy at a large step.
    audit:
      - How many cells span the thinnest layer?
      - Does the flux at each boundary point the right way for its outward normal?

  - id: geometry
    chinese_name: 几何与运动学模型
    tools: NumPy, scipy.optimize.brentq and Shapely; MATLAB fzero
    signature:
      - The answer follows from shapes, distances, angles, rigid links or straight rays, with the motion prescribed.
    anti_signature:
      - Bodies deform, or their motion must be found from forces.
      - Diffraction or refraction bends the rays appreciably, and is not modelled.
    required_data:
      - Dimensions, positions, paths and speeds, with the conventions for axes and angles.
    baseline:
      - A flat, symmetric or point-body case worked by hand.
    design:
      - Draw one right-handed world frame, and define each local frame and its order of rotations.
      - Write contact, visibility or coverage as a signed distance or a vector condition.
      - Say which root is physical when a constraint has several.
      - Parametrize a path by arc length where speed is given.
    diagnostic_probes:
      - "Draw several configurations to scale: a flipped or crossed link reveals the wrong branch."
      - "Compare the point approximation with the full shape: a difference above the required precision rules it out."
    implementation:
      - Convert angles to radians at input, use atan2, and clamp the arguments of acos against round-off only.
      - Solve each constraint within a bracket next to the previous solution.
      - Test intersections on finite segments and solids, with a tolerance for the parallel case.
      - Scan time for sign changes of the clearance, and refine each by root finding.
    invariants:
      - Rigid distances stay constant, and the two ends of a link have equal velocity along it.
      - Rotation matrices are orthogonal with determinant one, and direction vectors have unit length.
      - A reflected ray makes the same angle with the normal as the incident one.
    validation:
      - "Translate and rotate the whole scene: lengths, areas and times must not change."
      - Compare analytic velocities with differences of positions.
      - Check an area or a shaded share by dense independent sampling.
    stop_conditions:
      - A position jumps between neighbouring instants.
      - A finer scan finds an earlier collision or another gap in the coverage.
    fallback:
      - "direct-search: a limiting dimension has no closed form."
      - "monte-carlo: overlapping regions are too intricate to integrate."
      - "ode: inertia decides the path."
    failure_patterns:
      - An infinite line is tested, so an obstacle behind the observer blocks the view.
      - Overlapping shadows or time intervals are added, not united.
      - An azimuth from north is used as an angle from the x axis.
    audit:
      - Are collisions tested between the bodies' outlines, and between non-adjacent parts?
      - What happens at tangency, and where two path segments join?

  - id: force-balance
    chinese_name: 受力平衡分析
    tools: scipy.optimize.root and SymPy; MATLAB fsolve
    signature:
      - The system is at rest or steady, so forces, moments or flows cancel.
    anti_signature:
      - Loads vary near a natural frequency, or the approach to equilibrium is the question.
      - Unknown reactions outnumber the balances, and no stiffness is given.
    required_data:
      - Masses, dimensions, densities, load laws, supports and friction limits.
    baseline:
      - A single rigid body or control volume, with the minor loads left out.
    design:
      - Draw a free-body diagram for each part, and count unknowns against independent equations.
      - Take moments about a point that removes unknown reactions.
      - List the regimes, such as slack or taut and grounded or lifted, each with its inequalities.
      - Let buoyancy and drag depend on the unknown position.
    diagnostic_probes:
      - "Plot the residual against the main unknown: no sign change suggests another regime, and several suggest multiple equilibria."
      - "Raise the load from zero: the points where a reaction vanishes mark the changes of regime."
    implementation:
      - Scale force and moment residuals to a similar size.
      - Reduce a chain of bodies to a recursion in one or two unknowns, and bracket the root.
      - Continue from a light load to the required one.
      - Solve each regime, and keep those that meet their own inequalities.
    invariants:
      - Forces and moments on each body cancel to 1e-8 of the largest load.
      - Cables only pull, contacts only push, and friction stays within its cone.
      - Submerged volume is between zero and the body's own.
    validation:
      - Check the balance of the whole assembly, with moments about a different point.
      - Displace the solution slightly, and see that the net force restores it.
      - A finely divided uniform chain approaches the catenary.
    stop_conditions:
      - No regime satisfies its inequalities.
      - The only equilibrium found is unstable.
    fallback:
      - "ode: the motion or the choice among equilibria matters."
      - "nlp: contacts are easier to handle by minimizing potential energy."
    failure_patterns:
      - Mass is used as weight, or the buoyancy of submerged parts is forgotten.
      - A hanging-chain formula is applied to the length that lies on the ground.
      - Static friction is always set to its limit.
    audit:
      - Which regime holds in each reported case?
      - Were the loads combined in their worst directions?

  - id: inverse-fit
    chinese_name: 参数反演
    tools: scipy.optimize.least_squares or lmfit; MATLAB lsqnonlin
    signature:
      - A trusted forward model has a few unknown constants, and measurements respond to them.
    anti_signature:
      - Parameters act only through one product or ratio, yet each is wanted.
      - No values of the parameters can produce the observed shape.
    required_data:
      - Measurements with their conditions and error sizes, and physical ranges for the unknowns.
    baseline:
      - The forward model at handbook or nominal values.
    design:
      - Model the sensor too, with its offset, lag and location.
      - Fit identifiable combinations, and use logarithms for positive parameters.
      - Weight each residual by its measurement error.
      - Regularize an unknown function, choosing the strength by the discrepancy principle or cross-validation.
    diagnostic_probes:
      - "Take the singular values of the scaled sensitivity matrix: a ratio above about 1,000 shows a combination that the data hardly see."
      - "Fit noisy synthetic data made on a finer mesh: failure to recover the truth means that real data will not do better."
    implementation:
      - Make the forward solver's error much smaller than the noise and the finite-difference increments.
      - Compare model and data at the same times and places.
      - Scan coarsely, and then run bounded trust-region least squares from the best few points.
      - Profile the misfit along each parameter, and carry the acceptable sets into the prediction.
    invariants:
      - Calibration and prediction call one and the same forward model.
      - A material constant has one value across all the experiments.
      - A failed forward solve never counts as a small residual.
    validation:
      - With known errors, chi-square for each degree of freedom is near one.
      - Residuals show no pattern in time or condition, or else the intervals are widened for it.
      - Predict an experiment that was left out of the fit.
    stop_conditions:
      - A profile is flat over a range that changes the answer.
      - The best fit needs a physically impossible value.
    fallback:
      - "bayesian: outside knowledge must constrain what the data cannot."
      - "curve-fitting: only an empirical description can be supported."
    failure_patterns:
      - Thousands of autocorrelated readings give absurdly narrow intervals.
      - A periodic signal is fitted at the wrong fringe or alias.
      - Each data segment gets its own correction factor until everything fits.
    audit:
      - Which pairs of estimates are correlated above 0.95?
      - Which feature of the data determines each parameter?

  - id: compartment
    chinese_name: 仓室模型
    tools: scipy.integrate.solve_ivp with least_squares; R deSolve
    signature:
      - Large populations pass between classes, or compete, at rates that depend on the classes' sizes.
      - Members of a class can be treated as alike and well mixed.
    anti_signature:
      - There are so few individuals that chance extinction matters.
      - A few hubs or local neighbourhoods carry most contacts.
    required_data:
      - Population size, initial classes, typical durations, and counts over time with their definition.
    baseline:
      - Exponential growth for the early phase, or a logistic curve for one population.
    design:
      - Draw the flows, and add a class only if data or the question need it.
      - Choose between frequency-dependent and density-dependent contact.
      - Link reports to the right flow, with under-reporting and delay.
      - Derive the equilibria, and R0 from the next-generation matrix.
    diagnostic_probes:
      - "Plot incidence on a log scale: a change of slope near an intervention calls for a changing contact rate."
      - "Fit with several fixed recovery rates: equal fits with different peaks show that early data fix only the growth rate."
    implementation:
      - Code each flow once, subtracting it from its source and adding it to its destination.
      - Track cumulative incidence as an extra state, and difference it over the reporting periods.
      - Fix durations from outside evidence, and fit the rest by a Poisson or negative binomial likelihood.
      - Run the scenarios over the whole set of plausible parameters.
    invariants:
      - No class goes negative, and a class that is empty has no outflow.
      - The total changes only by births, deaths and migration.
    validation:
      - A small seed dies out when the effective reproduction number is under one, and grows when it is above.
      - A closed SIR run satisfies the final-size equation.
      - Forecast the last weeks from a fit to the earlier ones.
    stop_conditions:
      - Equally good fits put the peak or the survivor in materially different places.
      - A resurgence grows from a fraction of one individual.
    fallback:
      - "cellular-agent: contact structure drives the outcome."
      - "markov-chain: small counts need random transitions."
    failure_patterns:
      - Daily new cases are fitted to the number currently infectious.
      - Cumulative counts are fitted as if their errors were independent.
      - The division by N is dropped while the contact rate keeps its value.
    audit:
      - Do the reciprocals of the rates give believable durations?
      - Is the intervention's effect estimated, or only assumed?

  - id: monte-carlo
    chinese_name: 蒙特卡洛模拟
    tools: numpy.random.Generator and scipy.stats.qmc
    signature:
      - Inputs have known distributions, and a probability, mean or quantile of a computable output is wanted.
    anti_signature:
      - A formula or a low-dimensional quadrature gives the value exactly.
      - Inputs have only ranges, yet the result is to be read as a real probability.
    required_data:
      - A distribution for each input with its source, their dependence, and the precision needed.
    baseline:
      - The model evaluated once at the mean inputs.
    design:
      - Define one trial and the estimator.
      - Separate what is redrawn within a trial from parameters that are uncertain but fixed for it.
      - Keep dependence by a copula, or by resampling whole records.
      - Compare alternatives on common random numbers, and use importance sampling for rare events.
    diagnostic_probes:
      - "Run 1,000 trials for the deviation s: a 95% half-width h needs about (1.96 s/h)^2 trials."
      - "Plot the running mean: jumps that keep coming indicate heavy tails, for which that formula fails."
    implementation:
      - Spawn independent streams from one recorded seed.
      - Check the sampled moments, supports and correlations against their targets.
      - Run the number of trials fixed in advance, keeping each outcome.
      - Give a standard error for means, a Wilson interval for proportions, and order-statistic limits for quantiles.
    invariants:
      - The generator is never reseeded with the same value inside the loop.
      - Failed or extreme trials are counted, not discarded.
      - Importance weights average about one.
    validation:
      - A special case with a known answer falls within three standard errors.
      - Four times the trials halve the standard error.
      - Another plausible input distribution leaves the conclusion standing.
    stop_conditions:
      - The interval straddles the decision's threshold.
      - A probability rests on fewer than about ten events, and is given as more than a bound.
    fallback:
      - "markov-chain: a small state space allows the exact probability."
      - "stochastic-robust: the decision must be optimized, not merely scored."
    failure_patterns:
      - No event in n trials is reported as zero risk, when the 95% bound is about 3/n.
      - Uniform radii or angles are taken to be uniform over a disc or sphere.
      - A lognormal is given the variable's own mean and deviation as its parameters.
    audit:
      - Is the spread of outcomes kept apart from the error of their mean?
      - Are more digits printed than the standard error supports?

  - id: discrete-event
    chinese_name: 离散事件仿真
    tools: SimPy; MATLAB SimEvents
    signature:
      - The state changes only at arrivals, completions and failures, under rules of priority, routing or blocking.
    anti_signature:
      - Flows are continuous, or entities are too many to follow one by one.
      - A standard queue's assumptions hold, and only means are wanted.
    required_data:
      - Arrival patterns, service and repair distributions, capacities, calendars and operating rules.
    baseline:
      - A deterministic calculation of the bottleneck's capacity.
    design:
      - List entities, resources and events, with what each event changes and schedules.
      - Fix the order of simultaneous events.
      - Decide whether the run covers one finite shift or estimates a steady state.
    diagnostic_probes:
      - "Trace ten entities with constant times: a difference from the hand calculation exposes a misread rule."
      - "Plot the queue over a long run: steady growth means overload, so that no steady state exists."
    implementation:
      - Keep events in a heap ordered by time, priority and sequence number.
      - Give each source of randomness its own stream, and generate time-varying arrivals by thinning.
      - For a steady state, discard a warm-up chosen from Welch's plot.
      - Run some 30 independent replications, and weight queue length and utilization by time.
    invariants:
      - The clock never runs backwards.
      - Arrivals equal departures plus losses plus those still inside.
      - No resource serves more than its capacity, or while it is down.
    validation:
      - With exponential times and simple rules, the output matches the M/M/c formulas.
      - Mean number inside equals throughput times mean stay, within sampling error.
      - Compare policies by an interval on paired differences between replications.
    stop_conditions:
      - The event list empties while entities still wait.
      - Doubling the warm-up moves the estimate outside its interval.
    fallback:
      - "queueing: the details turn out not to matter."
      - "scheduling: all jobs are known beforehand and the best order is wanted."
    failure_patterns:
      - Successive waits in one run are treated as independent observations.
      - Those still waiting at the end are left out of the delay.
      - An interrupted job's old completion event still fires.
    audit:
      - Does the starting state resemble the real opening of a shift?
      - Does any dispatch rule read a service time that is not yet known?

  - id: queueing
    chinese_name: 排队论
    tools: closed formulas in NumPy, checked with Ciw or SimPy
    signature:
      - Customers arrive at random at a steady rate, servers are alike, and long-run waits or losses are wanted.
    anti_signature:
      - Demand changes faster than the queue can settle.
      - Stations block one another, or customers arrive in scheduled batches.
    required_data:
      - The arrival rate, mean and variance of service time, servers, waiting room and discipline.
    baseline:
      - The fewest servers whose capacity exceeds the offered load.
    design:
      - State the model in Kendall's notation.
      - Use Erlang C for waiting, Erlang B for loss, Erlang A for abandonment, and Pollaczek-Khinchine for one server with general service.
      - In a network, solve the traffic equations first.
      - Express the service target as a mean or a tail probability.
    diagnostic_probes:
      - "Divide the variance of arrival counts by their mean, within a steady period: far from one denies Poisson arrivals."
      - "Compute the service times' coefficient of variation: far from one calls for M/G/1 or the Allen-Cunneen approximation."
    implementation:
      - Put both rates in one time unit, and compute utilization as lambda/(c mu).
      - Evaluate Erlang B by its recursion, avoiding factorials, and derive Erlang C from it.
      - Compute the chance of waiting, the mean wait and the required percentile.
      - Step through whole numbers of servers until the target is met.
    invariants:
      - With unlimited room and patience, utilization is below one.
      - Little's law holds, using the rate of admitted customers.
      - Time in the system is the wait plus the mean service time.
    validation:
      - With one exponential server, the code gives a mean stay of 1/(mu - lambda).
      - Compare with observed waits, or a simulation that uses the empirical times.
      - Raise arrivals by a tenth, and report the new delay.
    stop_conditions:
      - A steady-state formula is being applied to an overloaded period.
      - Utilization is so near one that the error in the rates spans stable and unstable.
    fallback:
      - "discrete-event: priorities, peaks or blocking break the formulas."
      - "markov-chain: a finite birth-death model can hold the special rules."
    failure_patterns:
      - A daily average rate hides the rush hour.
      - Separate lines are modelled as one pooled queue.
      - Completed services at a saturated counter are counted as the demand.
    audit:
      - Is the quoted time the wait, or the whole stay?
      - Does the busy period last long enough to reach a steady state?

  - id: cellular-agent
    chinese_name: 元胞自动机与多智能体仿真
    tools: NumPy or Mesa; NetLogo
    signature:
      - Individuals or cells act on their neighbours, and the question concerns the pattern that emerges.
      - Space, contact structure or differences between individuals affect the outcome.
    anti_signature:
      - Averages obey a simple rate equation.
      - The rules have many free parameters, and only one curve exists to test them.
    required_data:
      - The layout or contact graph, initial states, evidence for each rule, and observed patterns at the collective level.
    baseline:
      - The mean-field equations, or the same agents mixed at random.
    design:
      - Give the cell and the tick a physical size.
      - Specify states, neighbourhood, edges, update order and the settling of conflicts.
      - Convert a rate r to a probability for one tick by 1 - exp(-r dt).
      - Name at least two observed patterns that the model must reproduce.
    diagnostic_probes:
      - "Switch between synchronous and random-order updates: a different outcome means that the schedule is an assumption to defend."
      - "Sweep the main density or probability: a sharp transition shows where more runs are needed."
    implementation:
      - For synchronous updates, read the old grid and write a new one.
      - Collect intended moves, and settle conflicts by a seeded draw.
      - Record summary measures at each tick.
      - Run some 30 seeds for each setting, varying the initial layout too.
    invariants:
      - Agents appear and vanish only by explicit births, deaths, entries and exits.
      - No cell holds more than its capacity, and nobody passes through a wall.
    validation:
      - One agent, or zero interaction, behaves as calculated by hand.
      - Reproduce a pattern that was not used in calibration, such as a flow-density curve.
      - Double the domain, and see that intensive measures hold.
    stop_conditions:
      - The conclusion flips with the grid's orientation or size.
      - The effect of the policy is smaller than its uncertainty across seeds.
    fallback:
      - "compartment: random mixing gives the same result."
      - "pde: the density is smooth enough for a continuum."
    failure_patterns:
      - Updating in place during a sweep lets a front cross the grid in one tick.
      - Diagonal steps cost the same as straight ones.
      - A negative array index wraps around an edge that should be closed.
    audit:
      - Is the emergent result already written into a rule?
      - Is there quantitative evidence beyond selected snapshots?
