package limits

// The limits of Python constant folding. An expression that exceeds one is unknown, which is not an error, so they are
// not configurable.
const (
	// FoldCalls is the maximum depth of function calls.
	FoldCalls = 16
	// FoldDepth is the maximum depth of nested expressions and name lookups.
	FoldDepth = 1000
	// FoldSteps is the maximum number of expressions that are evaluated for one result.
	FoldSteps = 200_000
	// FoldSize is the maximum number of elements in a value, and of bytes in a concatenated string.
	FoldSize = 50_000
)
