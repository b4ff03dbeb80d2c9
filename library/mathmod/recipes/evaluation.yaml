# Thresholds are customary starting points. The precision that a question asks for comes first.
recipes:
  - id: ahp
    chinese_name: 层次分析法
    tools: numpy.linalg.eig; MATLAB eig
    signature:
      - A goal breaks into a few criteria whose importance can be judged in pairs but not measured.
    anti_signature:
      - Criteria depend on one another, or more than nine share a parent.
      - Nobody can give or justify the judgements.
    required_data:
      - A hierarchy, and for each parent the pairwise judgements on the 1 to 9 scale, with who made them and why.
    baseline:
      - Equal weights, and rank-order centroid weights from a plain ordering.
    design:
      - Make sibling criteria distinct and of comparable size.
      - Use measured values for the alternatives where they exist, and judgement only for the rest.
      - Combine several judges by the geometric mean of each entry.
    diagnostic_probes:
      - "Look for triples in which A beats B, B beats C and C beats A: these must be judged again."
      - "Score with equal weights: the same winner means that the judgements hardly matter."
    implementation:
      - Enter the upper triangle, and fill the rest with exact reciprocals.
      - Take the eigenvector of the largest real eigenvalue, scaled to sum to one.
      - Compute CI = (lambda - n)/(n - 1) and CR = CI/RI, with RI 0.58, 0.90, 1.12, 1.24, 1.32, 1.41 and 1.45 for n from 3 to 9.
      - Multiply local weights down the hierarchy.
    invariants:
      - Each matrix is positive and reciprocal, with ones on its diagonal.
      - The principal eigenvalue is at least n.
      - The global weights of the leaves total one.
    validation:
      - CR is under 0.10 for every matrix of order three or more.
      - Row geometric means give nearly the same weights.
      - Move each judgement one step on the scale, and note which moves change the winner.
    stop_conditions:
      - A matrix is still inconsistent after its judge has reconsidered it.
      - Adding a copy of a losing alternative changes the winner.
    fallback:
      - "entropy-topsis: measured indicators exist and judgements cannot be sourced."
      - "fuzzy-evaluation: the answer should be a grade, not an order."
    failure_patterns:
      - The authors' own opinions are attributed to an expert panel.
      - The matrix is built backwards from the desired weights, giving a CR of zero.
      - The first eigenvector returned is assumed to be the principal one.
    audit:
      - Is every judgement matrix printed, with its reasons?
      - Is consistency being offered as evidence that the weights are right?

  - id: entropy-topsis
    chinese_name: 熵权法与优劣解距离法
    tools: NumPy or pymcdm
    signature:
      - Many objects have the same numeric indicators, and strength in one may make up for weakness in another.
      - It is acceptable that indicators which discriminate more should weigh more.
    anti_signature:
      - A vital indicator varies little, or has a pass mark that nothing can offset.
      - There are only three or four objects to estimate spread from.
    required_data:
      - A complete object-by-indicator table, with each indicator marked as benefit, cost, target or interval.
    baseline:
      - The unweighted mean of min-max scaled indicators.
    design:
      - Turn costs, targets and intervals into benefits, once.
      - Choose the scaling, and decide on the treatment of outliers.
      - To compare years, pool them under one scaling and one pair of ideal points.
    diagnostic_probes:
      - "Compute the weights with and without the most extreme object: a large change means that an outlier sets them."
      - "Inspect the largest weight: above about 0.5, see whether a sparse, mostly zero column has earned it."
    implementation:
      - Drop constant columns, and scale the rest to 0..1.
      - Form column shares p, and entropies e = -sum(p ln p)/ln n over the n objects, taking 0 ln 0 as 0.
      - Set weights in proportion to 1 - e, and apply them once to the scaled table.
      - Measure Euclidean distances to the best and worst profiles, and score by D_worst/(D_best + D_worst).
    invariants:
      - Entropies and closeness scores lie in 0..1, and the weights add up to one.
      - An object that is at least as good on every indicator never scores lower.
    validation:
      - Compare the order with those from equal and CRITIC weights, by Kendall's tau and the overlap of the leaders.
      - Remove each object in turn, to detect rank reversal.
      - Draw perturbed weights many times, and report how often each leader stays on top.
    stop_conditions:
      - The leaders change with the scaling method, and no scaling can be preferred.
      - The weights contradict a priority that the statement gives.
    fallback:
      - "pca-factor: the indicators largely repeat one another."
      - "ahp: importance must come from judgement."
    failure_patterns:
      - A cost is reversed in preprocessing, and again when the ideal is chosen.
      - The distance to the best is put in the numerator.
      - Z-scores with negative values are fed to the entropy formula.
    audit:
      - Is a high entropy weight described as importance, when it only shows spread?
      - Is closeness read as an absolute percentage of quality?

  - id: fuzzy-evaluation
    chinese_name: 模糊综合评价
    tools: NumPy or scikit-fuzzy
    signature:
      - Objects are to be placed in ordered verbal grades, from vague criteria or from raters' votes.
    anti_signature:
      - A regulation gives sharp limits, or lets the worst factor decide.
      - Many similar objects must be strictly ordered.
    required_data:
      - Factors, grades, factor weights, and either grade boundaries with a source or counts of votes.
    baseline:
      - Grade each factor sharply, and take the weighted mean grade.
    design:
      - Use three to five grades, with triangular or trapezoidal memberships and shoulders at both ends.
      - Prefer the weighted-average operator, which uses every factor.
      - Group many factors into two levels.
      - Decide beforehand how a membership vector becomes a grade.
    diagnostic_probes:
      - "Plot all memberships over each factor's range: a gap leaves some values with no grade."
      - "Evaluate typical objects: nearly flat result vectors show that the functions overlap too much."
    implementation:
      - Build each object's factor-by-grade matrix R, with the grades in one order throughout.
      - Compute B = W R, from the lowest level upwards.
      - Take the largest membership if it is clear, and otherwise the membership-weighted grade.
      - Export the whole vector B with the grade.
    invariants:
      - Memberships lie in 0..1, and each row of R sums to one.
      - Improving a factor never lowers the weighted grade.
    validation:
      - An object placed at the centre of one grade on all factors receives that grade.
      - Shift the breakpoints by a tenth of a grade's width, and list the objects that change grade.
      - Compare with any cases that were graded independently.
    stop_conditions:
      - The two largest memberships are almost tied, yet one grade is asserted.
      - The breakpoints have no standard, data or rater behind them.
    fallback:
      - "entropy-topsis: the data are exact and an order is wanted."
      - "logistic: enough graded examples exist to learn the boundaries."
    failure_patterns:
      - The max-min operator with small weights returns the weights and ignores the data.
      - Membership functions for a cost factor run the wrong way.
      - Vote shares are made up.
    audit:
      - Are memberships misdescribed as probabilities?
      - Can a dangerous value of one factor be averaged into a good grade?

  - id: pca-factor
    chinese_name: 主成分分析与因子分析
    tools: sklearn.decomposition or factor_analyzer; MATLAB pca and factoran
    signature:
      - Many numeric indicators are correlated, and a few dimensions may carry most of their variation.
    anti_signature:
      - Most correlations are under 0.3 in magnitude.
      - For a factor model, there are fewer than about five objects for each indicator.
    required_data:
      - A complete numeric table, with the direction and unit of each column.
    baseline:
      - The mean of the standardized indicators, all pointing the same way.
    design:
      - Use components to compress, and common factors to explain latent traits.
      - Work from correlations unless all columns share a unit.
      - Choose how many to keep by parallel analysis, and report the variance retained.
      - Rotate only for interpretation, obliquely if the factors may be related.
    diagnostic_probes:
      - "Compute KMO and Bartlett's test: KMO under 0.5, or no rejection, gives no ground for factoring."
      - "Plot the first two scores: a lone distant point means that an outlier defines an axis."
    implementation:
      - Standardize, keeping the means and deviations for new objects.
      - Decompose by SVD, and order by explained variance.
      - Fix each axis's sign by an indicator whose direction is known.
      - Export loadings, communalities and scores, and build a composite only from axes that mean better or worse.
    invariants:
      - The eigenvalues of a correlation matrix sum to the number of indicators.
      - Unrotated component scores are uncorrelated, with variances equal to the eigenvalues.
      - An orthogonal rotation leaves the communalities unchanged.
    validation:
      - Bootstrap the loadings, aligning signs and order, and look for a congruence above 0.9.
      - Work out the composite's net weight on each indicator, and check its sign.
      - Name the indicators with communality under 0.4, which the summary mostly ignores.
    stop_conditions:
      - A communality exceeds one, or a unique variance is negative.
      - The composite rewards a worse value of some indicator.
    fallback:
      - "entropy-topsis: the indicators are distinct and all should count."
      - "linear-regression: the aim is prediction, for which ridge keeps the low-variance directions."
    failure_patterns:
      - The arbitrary sign of an eigenvector turns the ranking upside down.
      - Eigenvectors, loadings and score coefficients are used for one another.
      - Axes with nearly equal eigenvalues are each given a story.
    audit:
      - Do the factors' names follow from their loadings?
      - Was anything that the question cares about in the discarded variance?

  - id: dea
    chinese_name: 数据包络分析
    tools: scipy.optimize.linprog for each unit; R Benchmarking
    signature:
      - Comparable units turn the same kinds of input into the same kinds of output, with no agreed prices.
    anti_signature:
      - Units number fewer than three times the inputs and outputs together, or fewer than their product.
      - Data are noisy or negative, or mix ratios with volumes.
    required_data:
      - Positive input and output quantities for every unit, over the same period.
    baseline:
      - The ratio of the main output to the main input.
    design:
      - Orient the model towards what the units control.
      - Choose constant returns (CCR) only if scaling a unit up is plausible, and otherwise variable returns (BCC).
      - Model undesirable outputs explicitly, as in a slacks-based measure.
      - Use a Malmquist index for change over time.
    diagnostic_probes:
      - "Count the efficient units: more than about half means too many variables for the sample."
      - "Compute super-efficiency: a score far above the rest marks an outlier that shapes the frontier."
    implementation:
      - Divide each column by its mean.
      - For each unit, minimize theta so that a non-negative mix of units uses at most theta times its inputs and gives at least its outputs.
      - For BCC, make the mix's weights sum to one.
      - With theta fixed, maximize the slacks, and export peers and targets.
    invariants:
      - Input-oriented scores lie in (0, 1], and at least one unit scores one.
      - A unit's CCR score never exceeds its BCC score, and their ratio is its scale efficiency.
      - Changing a column's unit changes no score.
    validation:
      - The multiplier form gives the same scores as the envelopment form.
      - Drop each efficient unit and each variable in turn, and report how the scores move.
    stop_conditions:
      - Nearly every unit is efficient.
      - An ordinary envelopment program is infeasible, which can only be a coding or data error.
    fallback:
      - "pca-factor: the variables must first be reduced."
      - "linear-regression: noise is large, so compare units by their residuals from a production function."
    failure_patterns:
      - A unit with theta of one but positive slack is called fully efficient.
      - Pollution is entered as an output to increase.
      - An infeasible super-efficiency program under variable returns is recorded as zero.
    audit:
      - Is a unit efficient only because it is the largest or the smallest?
      - Could the units really reach the targets that their peers imply?

  - id: grey-relational
    chinese_name: 灰色关联分析
    tools: NumPy and pandas
    signature:
      - A few objects or short sequences are to be ordered by how closely they follow a reference.
    anti_signature:
      - The question asks whether an effect is significant, or whether it is positive or negative.
      - No reference sequence has a natural meaning.
    required_data:
      - A reference and comparison sequences over the same indicators or dates.
    baseline:
      - The order by mean absolute distance from the reference, after the same scaling.
    design:
      - Take the ideal profile as the reference for scoring, and the outcome series for comparing factors.
      - Scale indicators by min-max, and positive time series by their mean or first value.
      - Reverse sequences for which smaller is better, or which move against the reference.
    diagnostic_probes:
      - "Try two admissible scalings: different leaders mean that the method cannot decide."
      - "Include a shuffled sequence: if it scores among the real ones, their grades say nothing."
    implementation:
      - Compute the absolute difference d from the reference at each point.
      - Find dmin and dmax over all sequences and all points.
      - Compute the coefficients (dmin + rho dmax)/(d + rho dmax), with rho 0.5, and as 1 if dmax is zero.
      - Average them, with any weights, into one grade for each sequence.
    invariants:
      - Every coefficient is at least rho/(1 + rho), and at most one.
      - The sequence identical to the reference, if included, has a grade of one.
    validation:
      - Repeat with rho from 0.2 to 0.8, and report any change of order.
      - Leave out each point or indicator in turn, and see whether the leader holds.
    stop_conditions:
      - The grades differ by less than rho or the scaling moves them.
      - A sequence is divided by a first value or a mean that is near zero.
    fallback:
      - "entropy-topsis: there are enough objects for weights from data."
      - "hypothesis-test: an association needs a sign and a significance level."
    failure_patterns:
      - A grade of 0.6 is called a strong relation, though at rho 0.5 none can be under a third.
      - The extremes are taken within each sequence, so that the grades cannot be compared.
    audit:
      - Do the series resemble each other only because all of them grow?
      - Is closeness of shape written up as influence?

  - id: network-centrality
    chinese_name: 复杂网络中心性分析
    tools: NetworkX or igraph; MATLAB centrality
    signature:
      - Importance or grouping comes from who is linked to whom.
    anti_signature:
      - Links are correlations cut at a threshold that has no justification.
      - The graph is a small sample around a few chosen nodes.
    required_data:
      - An edge list with direction, the meaning of its weights, and the rule for which nodes are included.
    baseline:
      - Degree or strength for ranking, and connected components for grouping.
    design:
      - "Match the measure to the process: betweenness for brokerage, harmonic closeness for reach, and PageRank for endorsement."
      - Convert strengths to lengths for any measure based on paths.
      - Orient the edges so that credit flows to the nodes that deserve it.
      - For communities, use Leiden with a stated resolution.
    diagnostic_probes:
      - "Correlate the chosen measure with degree: above 0.95, it adds little."
      - "Rewire the graph while keeping degrees: similar modularity means that the communities may be chance."
    implementation:
      - Merge duplicate names, and settle self-loops and repeated edges.
      - Report the components, keeping isolated nodes in the table.
      - Compute PageRank with damping 0.85 and a rule for dangling nodes, or the chosen measure with explicit weights.
      - Run community detection from many seeds, and keep a consensus.
    invariants:
      - PageRank values are positive and total one.
      - Relabelling the nodes changes no centrality.
      - Every community is internally connected.
    validation:
      - Reproduce the known values on a star and a path.
      - Delete a tenth of the edges at random, repeatedly, and report how much of the top ten survives.
      - Removing the top nodes harms the network's function more than removing random ones.
    stop_conditions:
      - The power iteration fails to converge, as eigenvector centrality can on an acyclic graph.
      - The partition changes wholesale from seed to seed.
    fallback:
      - "network-path-flow: the real question is capacity or a bottleneck."
      - "clustering: node attributes are more trustworthy than the links."
    failure_patterns:
      - Strong ties are treated as long distances.
      - Closeness is compared across separate components.
      - Older nodes lead only because they have had longer to gather links.
    audit:
      - What travels along the edges, and does it take shortest paths?
      - Are small communities merged by modularity's resolution limit?
