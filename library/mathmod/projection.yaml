# The fields of a recipe that each role is given. A role that is not here is given no methods.
ANALYST: [chinese_name, tools, signature, anti_signature, required_data, baseline, design, diagnostic_probes, fallback]
PROBER: [tools, signature, anti_signature, required_data, baseline, diagnostic_probes, stop_conditions]
COMPUTER: [chinese_name, tools, required_data, baseline, implementation, invariants, validation, stop_conditions, fallback]
ATTACKER: [invariants, validation, stop_conditions, failure_patterns, audit]
