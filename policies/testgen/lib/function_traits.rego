# METADATA
# description: Derives a function's test dimensions and the mocks that it needs from its definition.
package testgen.lib.function_traits

import data.library.testgen.scan

dimensions := ["functional", "boundary", "exception", "data_integrity", "performance", "security"]

# Returns {dimensions, mocks_needed}.
describe(definition) := {
	"dimensions": [dimension | some dimension in dimensions; dimension in applicable],
	"mocks_needed": [{"type": name, "suggestion": category.suggestion} | some name, category in categories],
} if {
	calls := concat("\n", definition.qualified_calls)
	categories := {name: scan.call_categories[name] | some name, pattern in _call_patterns; regex.match(pattern, calls)}
	applicable := union({
		{"functional", "boundary"},
		{dimension | some category in categories; some dimension in category.dimensions},
		{"exception" | true in {definition.raises, definition.catches}},
		{"data_integrity" | _is_numeric(definition)},
		{"performance" | _is_recursive(definition)},
	})
}

_call_patterns := {name: $"(?m)^(?:{category.calls})$" | some name, category in scan.call_categories}

_is_numeric(definition) if {
	some operator in definition.operators
	operator in scan.numeric_operators
}

_is_numeric(definition) if regex.match(`\b(float|Decimal)\b`, definition.signature)

_is_recursive(definition) if {
	definition.scope == []
	definition.name in definition.calls
}

_is_recursive(definition) if $"self.{definition.name}" in definition.calls
