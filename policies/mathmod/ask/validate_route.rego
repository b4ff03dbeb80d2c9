package mathmod.ask.validate_route

import data.mathmod.lib.errors
import data.mathmod.lib.plan
import data.mathmod.lib.planning
import data.mathmod.lib.project
import data.mathmod.lib.route_validator
import data.mathmod.lib.routes
import data.mathmod.lib.values

refusal := result if {
	result := project.refuse_unknown_question(input.flags.question)
} else := plan.refusal if {
	not plan.is_missing
}

answer := {
	"valid": count(_errors) == 0,
	"errors": errors.rule_names(_errors),
	"details": _errors,
	"formal_count": _formal_count,
	"route_hash": _route_hash,
	"signature_hash": _signature_hash,
}

_errors := route_validator.validate_route(input.flags.question, input.flags.mode)

_route := routes.read_valid(input.flags.question).value

default _formal_count := 0

_formal_count := count(routes.formal_candidates(_route))

default _route_hash := null

_route_hash := routes.route_hash(_route)

default _signature_hash := null

_signature_hash := values.hash_value(planning.signatures[input.flags.question])
