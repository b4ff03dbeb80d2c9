package mathmod.fixture_test

import data.library.mathmod.examples

# The paper that the example claims support, and that the example review matrix is bound to.
draft := `# Crossings for a growing ferry

## Summary

We expect 426.25 and 449.5 passengers, and 16 crossings carry them.

## Question 1

A straight line fits, and we validate it on day 5, which had 403.

## Question 2

| Day | Crossings |
|---|---|
| 6 | 8 |
| 7 | 8 |

The plan is not sensitive to the forecast.

## References

[1] Ferry statistics, 2024: 101-115.
`

# The files that S5, S6 and S7 require in addition to the results.
evidence := {
	".mathmod/claim_registry.json": json.marshal(examples.claim_registry),
	".mathmod/work/paper.md": draft,
	".mathmod/review_matrix.json": json.marshal(examples.review_matrix),
	".mathmod/deferred.json": json.marshal(examples.deferred),
}
