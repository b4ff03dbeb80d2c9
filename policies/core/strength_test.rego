package core.strength_test

import data.core.strength

test_an_authority_caps_a_stronger_claim if {
	strength.capped("MUST", "B") == "MUST"
	strength.capped("MUST", "C") == "TECHNICAL_CONSTRAINT"
	strength.capped("TECHNICAL_CONSTRAINT", "D") == "IMPLEMENTATION_CONSTRAINT"
	strength.capped("IMPLEMENTATION_CONSTRAINT", "E") == "SHOULD"
	strength.capped("MUST", "F") == "SHOULD"
}

test_a_weaker_claim_is_always_allowed if {
	every authority, _ in strength.caps {
		strength.capped("HEURISTIC", authority) == "HEURISTIC"
	}
}

test_the_level_follows_the_capped_strength if {
	strength.rating == {"strength": "SHOULD", "level": "warning"} with input as {"strength": "MUST", "authority": "E"}
	strength.rating.level == "error" with input as {"strength": "IMPLEMENTATION_CONSTRAINT", "authority": "D"}
	strength.rating.level == "note" with input as {"strength": "MAY", "authority": "A"}
}
