# Thresholds are customary starting points. The precision that a question asks for comes first.
recipes:
  - id: linear-regression
    chinese_name: 多元线性回归
    tools: statsmodels OLS or sklearn.linear_model; MATLAB fitlm
    signature:
      - The response is continuous, and roughly additive in the drivers or their transforms.
      - The size and sign of each effect are wanted.
    anti_signature:
      - The response is a class, or a count with many zeros.
      - Rows repeat the same subjects, or the series share nothing but a trend.
    required_data:
      - Response and drivers on the same rows, with about ten rows for each coefficient unless a penalty is used.
    baseline:
      - The training mean, and the best single driver.
    design:
      - Choose terms, logarithms and interactions from the subject before looking at p-values.
      - Code each category against a reference level.
      - Use ridge for collinear prediction and lasso for sparsity, and keep inference for a model fixed in advance.
    diagnostic_probes:
      - "Compute variance inflation factors: above 10, single coefficients cannot be read."
      - "Plot residuals against fitted values: a bow asks for a transform, and a funnel for weights or robust errors."
    implementation:
      - Build the design matrix with an intercept, which statsmodels' OLS does not add by itself.
      - Put scaling, selection and the penalty's tuning inside the cross-validation.
      - Solve by QR or SVD, not by inverting X'X.
      - Export coefficients in original units, with HC3 errors, or Newey-West errors for a series.
    invariants:
      - An unpenalized design has full column rank.
      - Least-squares residuals are orthogonal to every column, and sum to zero when there is an intercept.
    validation:
      - Report cross-validated RMSE and MAE beside those of the mean.
      - Refit without rows whose Cook's distance exceeds 4/n, and compare the conclusions.
      - Check spread by Breusch-Pagan, tails by a Q-Q plot, and ordered residuals by their autocorrelation.
    stop_conditions:
      - Held-out R-squared is zero or less.
      - The sign of a coefficient that the answer relies on depends on a few rows.
    fallback:
      - "curve-fitting: curvature follows a known law."
      - "tree-ensemble: interactions dominate and rows are plentiful."
      - "mixed-effects: residuals cluster by subject."
    failure_patterns:
      - P-values after stepwise selection are read as if no selection took place.
      - A log-scale prediction is exponentiated and called the mean.
      - Raw coefficients in different units are ranked as importance.
    audit:
      - Is any driver computed from the response?
      - Do the predicted cases lie within the joint range of the drivers?

  - id: curve-fitting
    chinese_name: 曲线拟合
    tools: scipy.optimize.curve_fit; MATLAB lsqcurvefit
    signature:
      - A response follows a smooth curve or surface in one to three inputs, such as saturation, decay or a peak.
    anti_signature:
      - The data cover only the early part of an S-curve whose ceiling is wanted.
      - There are nearly as many parameters as distinct input values.
    required_data:
      - Points on both sides of each bend, with replicates or a known measurement error if possible.
    baseline:
      - A straight line, or a plane for several inputs.
    design:
      - Shortlist two or three forms with the right limits and monotonicity.
      - Decide whether errors are additive or proportional, which fixes the scale of the fit.
      - For a response surface, code the factors to -1..1, with at least three levels for each squared term.
    diagnostic_probes:
      - "Plot on semi-log and log-log axes: a straight line points to an exponential or a power law."
      - "Refit without the last fifth of the range: a large shift in the asymptote shows that the data do not determine it."
    implementation:
      - Read starting values off the plot, or from a linearized fit.
      - Run bounded least squares from several starts, weighted by the inverse error.
      - Compare the forms by AICc on the same response scale.
      - Get parameter intervals and a prediction band by bootstrap.
    invariants:
      - The curve has no pole and no impossible value over the range in which it is used.
      - The Jacobian at the fit has full rank.
    validation:
      - Residual signs show no long runs along the input.
      - With replicates, test lack of fit against pure error.
      - Classify a surface's stationary point by the Hessian's eigenvalues before calling it a maximum.
    stop_conditions:
      - The covariance cannot be estimated, or a parameter rests on an arbitrary bound.
      - Forms that fit equally well disagree materially at the point asked about.
    fallback:
      - "interpolation: only values between precise points are needed."
      - "inverse-fit: the curve is the output of a physical model."
    failure_patterns:
      - The polynomial's degree is raised until R-squared looks good.
      - R-squared on a log scale is compared with R-squared on the raw scale.
      - Printed coefficients are rounded so far that they no longer give the curve.
    audit:
      - Why this functional form?
      - How far beyond the last point is the curve used?

  - id: mixed-effects
    chinese_name: 混合效应模型
    tools: statsmodels MixedLM; R lme4
    signature:
      - Rows are nested in subjects, sites or batches, and those of one group resemble each other.
      - Both the population's trend and the variation between groups matter.
    anti_signature:
      - Nearly every group has a single row.
      - There are under about five groups, too few to estimate their variance.
    required_data:
      - A long table with group id, time or condition, response and covariates.
    baseline:
      - Pooled regression with errors clustered by group.
    design:
      - Start with a random intercept, and add a slope only for what varies within groups.
      - Split a changing covariate into its group mean and the deviation from it.
      - Say whether the factors are nested or crossed, and whether predictions are for known or new groups.
    diagnostic_probes:
      - "Fit the intercept-only model: an intraclass correlation above about 0.05 means that grouping cannot be ignored."
      - "Draw each group's trajectory: fanning lines call for random slopes."
      - "Compare within-group and between-group slopes: a difference warns that group effects are correlated with the covariate."
    implementation:
      - Make group ids unique across sites, and centre time.
      - Compare fixed parts by maximum likelihood, and refit the chosen model by REML.
      - On a singular fit, drop the random correlation first and then the slope.
      - Export fixed effects, variance components and the number of groups.
    invariants:
      - The random-effect covariance is positive semidefinite.
      - A prediction for a new group uses no estimated group effect.
    validation:
      - Cross-validate by leaving out whole groups.
      - Inspect both the conditional residuals and the distribution of group effects.
      - With under about 30 groups, use Satterthwaite degrees of freedom or a parametric bootstrap.
    stop_conditions:
      - The optimizer fails even on the simplest random structure.
      - Removing one group reverses the main effect.
    fallback:
      - "linear-regression: group variance is negligible, or group dummies suit the question better."
      - "bayesian: few groups need a prior on their variance."
    failure_patterns:
      - REML likelihoods are compared across different fixed effects.
      - Conditional R-squared is quoted as accuracy for new subjects.
      - Subjects who were measured again because of their result are treated as a random sample.
    audit:
      - Is the sample size given in groups as well as rows?
      - Could dropout depend on the unobserved response?

  - id: logistic
    chinese_name: 逻辑回归、判别分析与支持向量机
    tools: scikit-learn or statsmodels Logit; MATLAB fitglm
    signature:
      - Each case has a known label, and a linear or gently curved boundary may separate the classes.
      - Probabilities or a readable rule are wanted.
    anti_signature:
      - The rarer class has only a handful of cases.
      - The inputs are raw images, text or signals.
    required_data:
      - Labelled cases, the class shares in real use, and the cost of each kind of error.
    baseline:
      - Always the majority class, and the best threshold on one feature.
    design:
      - Choose logistic regression for probabilities, discriminant analysis for small near-Gaussian classes, and a kernel SVM for curved boundaries.
      - Allow about ten rare-class cases for each coefficient, or penalize.
      - Pick the measure and the decision threshold from the error costs.
    diagnostic_probes:
      - "Cross-tabulate each feature with the label: perfect separation means leakage, or a need for Firth's or a ridge penalty."
      - "Cross-validate a linear against an RBF boundary: with no clear gain, keep the linear one."
    implementation:
      - Make stratified folds that keep a subject's rows together.
      - Standardize, and reweight or resample, within each training fold.
      - Tune the penalty and the threshold on inner folds, noting that scikit-learn penalizes by default.
      - Export probabilities, labels, and odds ratios for a stated unit of change.
    invariants:
      - Class probabilities sum to one, in the column order that the code assumes.
      - No synthetic or duplicated case is in an evaluation fold.
    validation:
      - Give the out-of-fold confusion matrix, each class's recall, and the precision-recall area when positives are rare.
      - Check a calibration curve and the Brier score.
      - Shuffled labels bring the ROC area down to about 0.5.
    stop_conditions:
      - The interval for balanced accuracy includes chance.
      - Coefficients grow without limit as iterations are added.
    fallback:
      - "tree-ensemble: the boundary depends on interactions."
      - "bayesian: events are so few that prior information is needed."
    failure_patterns:
      - An odds ratio is described as a ratio of risks.
      - SVM margins, or scores after rebalancing, are read as probabilities.
      - The threshold stays at 0.5 though a miss costs far more than a false alarm.
    audit:
      - Which label is the positive one?
      - How many rare-class cases stand behind the quoted recall?

  - id: tree-ensemble
    chinese_name: 随机森林与梯度提升树
    tools: scikit-learn, XGBoost or LightGBM
    signature:
      - A table has hundreds of rows or more, with mixed feature types, thresholds and interactions.
      - Accuracy matters more than a formula.
    anti_signature:
      - Predictions must follow a trend beyond the training range.
      - A smooth response is needed for gradient-based optimization.
    required_data:
      - A target, features known at prediction time, and any time or group key.
    baseline:
      - A penalized linear model, and one tree of depth three.
    design:
      - Begin with a random forest, and move to boosting only for a measured gain.
      - For a series, build lagged features and predict differences or ratios.
      - Impose monotone constraints where the direction of an effect is known.
    diagnostic_probes:
      - "Fit a default forest: if it only ties the linear model, prefer the linear one."
      - "Add a column of noise: features that rank below it carry no usable signal."
      - "Drop the top feature: a fall from near-perfect accuracy suggests that it encodes the target."
    implementation:
      - Remove identifiers, and compute any target encoding out of fold.
      - Tune depth, leaf size and learning rate by a small seeded search.
      - Stop boosting early on a validation set that is not the test set.
      - Compute permutation importance on held-out rows, permuting correlated features together.
    invariants:
      - Training and prediction use the same columns and category codes.
      - A regression forest's predictions stay within the range of its training targets.
    validation:
      - Report the mean and spread of nested or untouched-test scores.
      - See that the leading features keep their places across seeds and folds.
      - Check the coverage of quantile or conformal intervals.
    stop_conditions:
      - The gain over the linear model is within the variation between folds.
      - The cases to be predicted lie outside the region that training covered.
    fallback:
      - "linear-regression: extrapolation or a formula is needed."
      - "logistic: labelled cases are too few for trees."
    failure_patterns:
      - Impurity importance promotes features with many distinct values.
      - Out-of-bag error is trusted on rows that are serially dependent.
      - SHAP values are presented as the effects of interventions.
    audit:
      - Does any rolling feature include the row's own target?
      - Are partial-dependence plots read only where there are data?

  - id: neural-network
    chinese_name: 神经网络
    tools: PyTorch or sklearn.neural_network
    signature:
      - Examples run to many thousands, or a pretrained encoder suits the images, text or signals.
    anti_signature:
      - There are a few dozen yearly values, or a small table.
      - The training cannot be repeated within the time limit of a replay.
    required_data:
      - Enough independent examples for training, validation and test sets, and any pretrained weights as a listed input.
    baseline:
      - Boosted trees on simple features, and for a sequence its last value.
    design:
      - "Match the architecture to the input: convolution for grids, recurrence or attention for sequences."
      - Match the output layer and the loss to the target.
      - Start with the smallest network, and set the window and the horizon from the real use.
    diagnostic_probes:
      - "Try to memorize one small batch: failure reveals a bug in the data, the loss or the gradients."
      - "Train on a quarter, a half and all of the data: a curve that stays behind the baseline's argues against a network."
    implementation:
      - Split before cutting windows or augmenting, and normalize by training statistics.
      - Seed every library, and switch on deterministic operations.
      - Train with weight decay and early stopping, clipping gradients in recurrent layers.
      - Restore the best checkpoint, predict in evaluation mode, and undo the target's scaling.
    invariants:
      - Prediction and target have the same shape, so that the loss does not broadcast.
      - Loss and gradients stay finite.
      - No training target lies in the test period.
    validation:
      - Give the test score over at least three seeds, with training and validation curves.
      - Score multi-step forecasts by feeding back predictions, not true values.
      - Remove each added component to show what it contributes.
    stop_conditions:
      - Validation loss never falls below the baseline's.
      - Seeds differ by more than the claimed improvement.
    fallback:
      - "tree-ensemble: the input is tabular and the network gains nothing."
      - "arima: one series holds too little data."
    failure_patterns:
      - A forecast that merely repeats the previous value looks excellent on a plot.
      - Softmax is applied before a loss that expects logits.
      - Overlapping segments of one recording are on both sides of the split.
    audit:
      - How do the parameters compare in number with the independent examples?
      - Are errors given in the original units?

  - id: arima
    chinese_name: 差分自回归移动平均模型
    tools: statsmodels SARIMAX; R forecast
    signature:
      - One evenly spaced series, or a few that interact, becomes stationary after differencing.
      - There are about 50 points or more, and several full seasons.
    anti_signature:
      - A recent break leaves little history under the present regime.
      - Values are mostly zero, or observed at irregular times.
    required_data:
      - A gap-free time index, the seasonal period, the horizon, and future values of any regressor.
    baseline:
      - The naive, drift and seasonal naive forecasts.
    design:
      - Take logarithms if the swings grow with the level.
      - Choose the seasonal difference first and then the ordinary one, seldom more than two in all.
      - Bound the orders from the ACF and PACF.
      - For several series, test cointegration before choosing between a VAR in differences and an error-correction model.
    diagnostic_probes:
      - "Run ADF, whose null is a unit root, and KPSS, whose null is stationarity: disagreement suggests a trend, a break or too little data."
      - "Look at lag one after differencing: autocorrelation near -0.5 or below suggests one difference too many."
    implementation:
      - Set the frequency, and keep missing periods as missing.
      - Search small orders by AICc, with the differencing held fixed.
      - Decide explicitly whether there is a drift term.
      - Refit on all the data, and transform forecasts and interval limits back.
    invariants:
      - The roots of the AR and MA lag polynomials lie outside the unit circle.
      - The first forecast is dated one period after the last observation.
    validation:
      - Ljung-Box on the residuals, with degrees of freedom reduced by the ARMA terms, does not reject at 5%.
      - Use rolling origins at the real horizon, and report MASE and interval coverage.
    stop_conditions:
      - Rolling forecasts lose to the naive ones.
      - Every candidate leaves strong residual autocorrelation, or has AR and MA roots that cancel.
    fallback:
      - "exp-smoothing: the history is short or the orders are unstable."
      - "linear-regression: calendar effects or outside drivers explain most of the movement."
    failure_patterns:
      - AIC is compared across different orders of differencing.
      - One-step fitted values are shown as a long-range forecast.
      - Closed days are deleted, which shifts the weekly season.
    audit:
      - Does the long-run path implied by the differencing and drift make sense?
      - Were outliers and holidays modelled, or silently smoothed?

  - id: exp-smoothing
    chinese_name: 指数平滑法
    tools: statsmodels ETSModel; R ets
    signature:
      - A series is described by a slowly changing level, trend and season, and recent values matter most.
    anti_signature:
      - A seasonal model is wanted from under two full cycles.
      - Prices, promotions or policy cause the main changes.
    required_data:
      - Equally spaced values and the season's length, all positive for a multiplicative form.
    baseline:
      - The value one season earlier, or a moving average when there is no season.
    design:
      - Use an additive season for constant swings, and a multiplicative one for proportional swings.
      - Damp the trend unless lasting growth is justified.
      - Decompose by MSTL for several seasonal periods, and use Croston's method for intermittent demand.
    diagnostic_probes:
      - "Decompose by STL and overlay the cycles: a seasonal shape that does not repeat should be left out."
      - "Fit simple smoothing: a weight near one means that the series is close to a random walk."
    implementation:
      - Estimate the initial states together with the smoothing weights.
      - Fit the admissible ETS forms, and choose by AICc.
      - Keep the damping factor between about 0.8 and 0.98.
      - Simulate paths for intervals, above all for a total over several periods.
    invariants:
      - Each smoothing weight lies between zero and one.
      - Initial seasonal terms sum to zero if additive, and average one if multiplicative.
    validation:
      - Backtest from several origins, with errors listed by horizon.
      - One-step errors have a mean near zero and no spike at the seasonal lag.
    stop_conditions:
      - The trend carries the forecast below zero or above a known capacity.
      - Backtests are no better than repeating the last season.
    fallback:
      - "arima: the errors remain autocorrelated."
      - "grey-model: only a few smooth, positive points exist."
    failure_patterns:
      - A smoothing weight of 0.3 is chosen by habit.
      - A centred moving average lets future values into a backtest.
      - Sales during stock-outs are taken for demand.
    audit:
      - Do forecast peaks fall on the right weekday or month?
      - How much does an unusual last observation move the forecast?

  - id: grey-model
    chinese_name: 灰色预测模型
    tools: numpy.linalg.lstsq
    signature:
      - Four to about fifteen positive, equally spaced values change at a nearly constant percentage rate.
      - Only the next few steps are wanted.
    anti_signature:
      - The series turns, oscillates or approaches a ceiling.
      - There are enough points to estimate a statistical model.
    required_data:
      - The ordered values with no gaps, and the number of steps ahead.
    baseline:
      - A straight line through the logarithms, and the last value plus the mean increment.
    design:
      - Check that each ratio x(k-1)/x(k) lies between exp(-2/(n+1)) and exp(2/(n+1)).
      - If a constant must be added to pass, record it and plan to vary it.
      - Argue from the subject that exponential change will last over the horizon.
    diagnostic_probes:
      - "Fit without the last point and predict it: an error above the linear trend's counts against the model."
      - "Look at the development coefficient a: a magnitude up to 0.3 suits several steps, up to 0.5 only the short term, and above 1 nothing."
    implementation:
      - Accumulate the series, and let z(k) be the mean of neighbouring accumulated values.
      - Fit x(k) = -a z(k) + b by least squares, for k from 2 to n.
      - Compute the accumulated response at k+1 as (x(1) - b/a) exp(-a k) + b/a, using the linear limit when a is near zero.
      - Difference it, and subtract any added constant.
    invariants:
      - The first fitted value equals the first observation.
      - From the second on, successive fitted values have the ratio exp(-a) before any shift is removed.
    validation:
      - Mean relative error, leaving out the first point, is under 10%, or at worst 20%.
      - Report the residuals' standard deviation over the data's, where under 0.35 is good and over 0.65 fails.
      - Give the range of forecasts obtained by dropping the oldest or the newest point.
    stop_conditions:
      - The ratio test fails, and the forecast depends on the shift chosen.
      - The horizon is longer than about half of the history.
    fallback:
      - "curve-fitting: growth saturates, so a logistic or Gompertz curve fits the subject."
      - "exp-smoothing: the trend changes or more data arrive."
    failure_patterns:
      - The smooth fit to the accumulated series is shown as accuracy.
      - An in-sample grade is taken as evidence for a forecast decades ahead.
    audit:
      - What yearly growth rate does a imply, and is it believable?
      - Did the model beat the log-linear line on a point that it had not seen?

  - id: markov-chain
    chinese_name: 马尔可夫链
    tools: numpy.linalg.matrix_power, or hmmlearn for hidden states
    signature:
      - A system moves among a few states, and the present state largely decides the odds of the next.
      - Or the observations come from a few persistent hidden regimes.
    anti_signature:
      - The chance of leaving depends strongly on the time already spent.
      - Only totals by period are known, with no individual transitions.
    required_data:
      - State sequences at a fixed step, with some tens of departures from each state.
    baseline:
      - Staying in the same state, and independent draws from the overall frequencies.
    design:
      - Define states that are exclusive and exhaustive, fixing any bin edges in advance.
      - Mark impossible transitions and absorbing states.
      - For hidden states, choose the emission law, and their number by BIC or held-out likelihood.
    diagnostic_probes:
      - "Compare first and second order by BIC: a win for the second means that the state needs memory."
      - "Estimate the matrix on each half of the record: differences beyond sampling error deny time homogeneity."
    implementation:
      - Count transitions within each sequence, never across the join of two.
      - Normalize the rows, adding a small pseudocount only to possible moves.
      - Propagate a row vector by powers of P, and get absorption times from the inverse of I - Q.
      - Fit a hidden model by Baum-Welch in log space, from many starts.
    invariants:
      - Each row of P is a probability distribution, and so is each propagated vector.
      - A stationary vector is unchanged by P.
      - The likelihood never falls during Baum-Welch.
    validation:
      - Compare held-out log loss with that of independent draws.
      - Observed dwell times resemble the geometric ones that the chain implies.
      - Bootstrap whole sequences for intervals on long-run shares.
    stop_conditions:
      - A state that matters has no observed departure.
      - A unique limit is claimed for a chain that is periodic or has several closed classes.
    fallback:
      - "logistic: transition odds depend on covariates."
      - "arima: binning a continuous series loses too much."
    failure_patterns:
      - The matrix is transposed, so columns are propagated as rows.
      - Smoothed or Viterbi states, which use later data, are scored as predictions.
      - The most likely state is fed forward in place of the distribution.
    audit:
      - Are the counts shown beside the probabilities?
      - Does the horizon allow the chain to come near its steady state?

  - id: clustering
    chinese_name: 聚类分析
    tools: sklearn.cluster or scipy.cluster.hierarchy; MATLAB kmeans
    signature:
      - Objects have no labels, and similarity in the measured features has a meaning for the question.
    anti_signature:
      - The groups are given, and new objects must be assigned to them.
      - Most features are irrelevant, so that all distances are alike.
    required_data:
      - An object-by-feature table or a distance matrix, with each feature's type.
    baseline:
      - A split on the most telling single feature, and the same algorithm on structureless reference data.
    design:
      - "Choose the distance first: Euclidean after scaling, Gower for mixed types, log-ratio for compositions, or time warping for curves."
      - Use k-means for compact groups, a mixture for ellipses, linkage for a hierarchy, and density methods for odd shapes with noise.
      - Decide how the number of groups will be chosen.
    diagnostic_probes:
      - "Compute the gap statistic from one cluster upwards: a best value of one means no evidence of groups."
      - "Cluster under two reasonable scalings: a low adjusted Rand index shows that preprocessing decides the result."
    implementation:
      - Transform skewed features, and scale them.
      - Run k-means++ from at least 20 starts, or read DBSCAN's radius off the k-distance plot.
      - Number the clusters by a fixed rule, such as size.
      - Export memberships, and each cluster's profile in original units.
    invariants:
      - Each object has one label or is marked as noise.
      - Ward linkage and k-means are used only with Euclidean distance.
    validation:
      - Report silhouettes by cluster, where a mean under 0.25 shows little structure.
      - "Resample and match the clusters: a mean Jaccard index of 0.75 or more is stable."
      - Relate the groups to a variable that did not form them.
    stop_conditions:
      - A cluster that the conclusion needs has a Jaccard index under 0.5.
      - The partition only separates a few outliers from the rest.
    fallback:
      - "pca-factor: the objects form a continuum, better described by scores."
      - "logistic: trustworthy labels exist for some objects."
    failure_patterns:
      - ANOVA on the clustering features is offered as proof that the groups are real.
      - Gaps in a t-SNE picture are read as distances.
      - DBSCAN's noise label is counted as a cluster.
    audit:
      - Would one cluster more or fewer change the advice?
      - Can each group be described in the problem's own terms?

  - id: hypothesis-test
    chinese_name: 假设检验
    tools: scipy.stats or statsmodels.stats
    signature:
      - A sample must decide a stated claim about a mean, proportion, distribution or association.
      - Or a sample size and an acceptance rule must meet given risks.
    anti_signature:
      - The aim is to predict individual cases.
      - The groups were defined by the very outcome that is tested.
    required_data:
      - The sampling design, the independent unit, any pairing, and the smallest effect that matters.
    baseline:
      - The raw difference or proportion, with a plot and a bootstrap interval.
    design:
      - Fix the null, the side, the level and the family of comparisons beforehand.
      - Use Welch's test or ANOVA for independent means, paired tests for pairs, chi-square for counts, and Spearman for monotone association.
      - For a sampling plan, state both an acceptable and a rejectable quality, each with its risk.
    diagnostic_probes:
      - "Tabulate expected counts: cells under five call for an exact or permutation test."
      - "Compute power at the smallest relevant effect: under 0.8, a failure to reject will say little."
    implementation:
      - Reduce the data to one value for each independent unit.
      - Compute the statistic, its degrees of freedom, the effect size and its interval.
      - Adjust a family of tests by Holm, or by Benjamini-Hochberg for screening.
      - Find a plan's size and acceptance number from exact binomial or hypergeometric tails.
    invariants:
      - Contingency tables hold counts, not percentages.
      - A permutation exchanges only what the null makes exchangeable.
      - A test and its matching interval give the same decision.
    validation:
      - "Simulate under the null: the whole procedure, stopping rule included, rejects no more often than its level."
      - A rank or permutation test supports the same conclusion.
      - Draw a plan's operating characteristic through both risk points.
    stop_conditions:
      - Dependence between observations is evident and unmodelled.
      - The finding vanishes after the correction for multiplicity.
    fallback:
      - "mixed-effects: observations are repeated or nested."
      - "bayesian: the decision needs the probability of the hypothesis."
    failure_patterns:
      - A large p-value is reported as proof of equality, with no equivalence test.
      - Sampling goes on until the result is significant.
      - A pooled association reverses within every stratum.
    audit:
      - How many tests were run in all?
      - Is the effect large enough to matter in practice?

  - id: bayesian
    chinese_name: 贝叶斯推断
    tools: PyMC or Stan, with ArviZ
    signature:
      - A likelihood can be written, and data are sparse, hierarchical or arriving in sequence.
      - A decision needs the whole distribution of an unknown.
    anti_signature:
      - The data are so many that a plain estimate gives the same answer.
      - One likelihood evaluation is too slow for thousands of draws.
    required_data:
      - Observations with their sampling model, and a source or a scale argument for each prior.
    baseline:
      - The maximum-likelihood estimate with its confidence interval.
    design:
      - Write the generative model from the priors down to the observations.
      - Use a conjugate form, such as beta-binomial, where it fits, and a grid for one or two parameters.
      - Give scales weakly informative proper priors.
      - State the loss that turns the posterior into a decision.
    diagnostic_probes:
      - "Simulate data from the prior: absurd values mean that it needs rethinking."
      - "Fit with a sceptical and a diffuse prior: opposite decisions show that the data do not settle the matter."
    implementation:
      - Work in log densities, checking whether the library takes a rate, a scale or a variance.
      - If sampling is needed, run four seeded NUTS chains from dispersed starts.
      - Use non-centred forms for weakly informed group effects.
      - Compute each derived quantity draw by draw, and summarize last.
    invariants:
      - Every draw lies within its parameter's support.
      - Each observation enters once, and has not also shaped the prior.
    validation:
      - Split R-hat is under 1.01, bulk and tail effective sizes exceed 400, and no transition diverges.
      - Replicated data reproduce the observed spread, extremes and zeros.
      - Known parameters are recovered from synthetic data.
    stop_conditions:
      - Chains disagree, or divergences persist after reparametrizing.
      - The posterior of the key quantity merely repeats its prior.
    fallback:
      - "hypothesis-test: no prior can be defended and error rates are what is asked."
      - "inverse-fit: the forward model is too slow to sample."
    failure_patterns:
      - The posterior mean is plugged into a nonlinear decision, discarding the uncertainty.
      - An interval for a parameter is given as one for a future observation.
      - A Bayes factor is computed under an arbitrarily wide prior.
    audit:
      - How many observations is the prior worth?
      - Does Monte Carlo error reach the digits printed?

  - id: interpolation
    chinese_name: 样条插值与克里金插值
    tools: scipy.interpolate or PyKrige; MATLAB interp1 and griddata
    signature:
      - A field is measured at known places or times, varies continuously, and is wanted in between.
    anti_signature:
      - Targets lie outside the convex hull of the samples.
      - Samples are further apart than the features of interest.
    required_data:
      - Coordinates with their reference system, values, measurement error and the target grid.
    baseline:
      - The nearest sample, and linear or inverse-distance interpolation.
    design:
      - Use a cubic spline for smooth exact data, PCHIP to keep monotonicity, and a smoothing spline for noise.
      - Use kriging for scattered data when an error map is needed, with some 50 points or more for the variogram.
      - Remove a broad trend first, and allow for anisotropy and barriers.
    diagnostic_probes:
      - "Plot the empirical variogram to half the greatest distance: a flat one shows no spatial dependence, and one with no sill suggests a trend."
      - "Map the distance to the nearest sample: gaps wider than the variogram's range will revert to the mean."
    implementation:
      - Project coordinates to metres, and merge coincident points.
      - Fit nugget, sill and range with a valid variogram model, or choose the smoothing by cross-validation.
      - Evaluate on the grid, checking which array axis is x.
      - Mask unsupported cells, and export the error surface with the values.
    invariants:
      - An exact interpolant returns each measured value at its own place.
      - Ordinary kriging weights sum to one, and the kriging variance is not negative.
    validation:
      - Leave out single points, and then blocks as wide as the real gaps.
      - Standardized kriging errors have a mean near zero and a variance near one.
    stop_conditions:
      - Cross-validation is no better than the overall mean.
      - The surface overshoots into impossible values where the answer is read.
    fallback:
      - "curve-fitting: noise dominates and a smooth trend is all that can be had."
      - "pde: known transport physics should shape the field."
    failure_patterns:
      - One high-degree polynomial through all points oscillates at the ends.
      - Interpolated points are later counted as new observations.
      - The peak of an inverse-distance map, always at a sample, is called the source.
    audit:
      - Are the sample locations drawn on the map?
      - Does smoothing understate the area above a threshold?

  - id: survival
    chinese_name: 生存分析
    tools: lifelines or scikit-survival; R survival
    signature:
      - The response is the time until an event, and some subjects are observed only before or around it.
    anti_signature:
      - Dropping out is caused by the approaching event, so censoring is informative.
    required_data:
      - For each subject, a time origin, the last time without the event, the first time with it if any, and covariates.
    baseline:
      - A Kaplan-Meier curve without covariates, or Turnbull's estimate for interval censoring.
    design:
      - Classify each subject as exact, left-, right- or interval-censored before choosing a likelihood.
      - Use Cox regression for hazard ratios, and an accelerated failure time model for quantiles of the time.
    diagnostic_probes:
      - "Count the events: fewer than ten for each covariate call for a smaller model."
      - "Plot log(-log S) for each group: crossing curves contradict proportional hazards."
    implementation:
      - Reduce repeated visits to one interval for each subject.
      - Fit Weibull, log-normal and log-logistic forms with the censored likelihood, and compare their AIC.
      - Export survival quantiles for each group, with intervals from resampling subjects.
    invariants:
      - Each survival curve starts at 1 and never increases.
      - Events and censored subjects add up to the number of subjects.
    validation:
      - Overlay the fitted survival curves on the nonparametric ones.
      - Report held-out concordance, and test Schoenfeld residuals for a Cox model.
    stop_conditions:
      - The requested quantile lies beyond the last observed event.
    fallback:
      - "logistic: only the status at one fixed time matters."
      - "mixed-effects: the event is a threshold on a repeatedly measured quantity."
    failure_patterns:
      - Censored subjects are dropped, or their last visit is treated as the event.
      - The first visit after the event is taken as its exact time.
    audit:
      - Is every covariate known at the time origin?
      - Does a competing event prevent the one that is modelled?

  - id: compositional
    chinese_name: 成分数据分析
    tools: skbio.stats.composition; R compositions
    signature:
      - Each row has the parts of a whole, such as chemical percentages, and only their ratios are informative.
    anti_signature:
      - The absolute amounts matter, or most parts are structurally absent.
    required_data:
      - Non-negative parts, the valid range of their total, and the meaning of a blank or a zero.
    baseline:
      - The closed geometric mean of each group, with assignment to the nearest in Aitchison distance.
    design:
      - Use centred log-ratios for distances and biplots, and isometric log-ratios where full rank is needed.
      - Distinguish parts below the detection limit from parts that are truly absent.
    diagnostic_probes:
      - Tabulate the row totals and the share of zeros in each part.
      - "Compute the variance of each pairwise log-ratio: a value near zero shows proportional parts."
    implementation:
      - Remove rows whose total is invalid, and close the others to 1.
      - Replace rounded zeros multiplicatively, with about 0.65 of the detection limit.
      - Fit in log-ratio coordinates, and transform predictions back to proportions.
    invariants:
      - Predicted parts are positive and sum to the whole.
      - The centred log-ratios of a row sum to zero.
    validation:
      - Repeat the analysis with the zero replacement halved and doubled.
      - Confirm the conclusions on a subcomposition of the main parts.
    stop_conditions:
      - The groups or the signs of effects change with the zero replacement.
    fallback:
      - "tree-ensemble: presence or absence of parts separates the classes."
      - "hypothesis-test: one log-ratio answers the question."
    failure_patterns:
      - Pearson correlations of raw percentages are interpreted, although closure alone biases them.
      - Each part is predicted separately, so the parts do not sum to the whole.
    audit:
      - Are samples of one object kept in the same validation fold?
      - Are the findings stated as ratios between parts?
