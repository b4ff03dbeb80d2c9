# METADATA
# description: A question's signature classifies the problem, using a fixed vocabulary.
package mathmod.lib.signature

file := ".mathmod/problem_signature.yaml"

dimensions := ["objective", "decision_type", "time_structure", "uncertainty", "relation_structure", "data_volume"]

# A value in `overrides` replaces the default, even if it is "unknown". `risk` is merged by key; `traits` is replaced.
merge_defaults(defaults, overrides) := object.union(object.remove(merged, ["note"]), {"traits": traits}) if {
	merged := object.union_n([_unknown_signature, defaults, overrides])
	traits := sort({trait | some trait in merged.traits})
}

unknown_dimensions(sig) := [dimension | some dimension in dimensions; sig[dimension] == "unknown"]

default is_probe_required(_) := false

is_probe_required(sig) if sig.objective == "unknown"

is_probe_required(sig) if count(unknown_dimensions(sig)) >= 3

# The evidence ids that a candidate may cite regardless of its method.
fact_ids(sig) := known | traits if {
	known := {$"sig.{dimension}.{value}" | some dimension, value in object.filter(sig, dimensions); value != "unknown"}
	traits := {$"sig.trait.{trait}" | some trait in sig.traits}
}

_unknown_signature := object.union(
	{dimension: "unknown" | some dimension in dimensions},
	{"traits": [], "risk": {"ambiguity": "unknown", "consequence": "unknown", "model_uncertainty": "unknown"}},
)
