package mathmod.lib.knowledge_test

import data.library.mathmod.audit_items
import data.library.mathmod.mechanism
import data.library.mathmod.method_library
import data.library.mathmod.method_routing
import data.library.mathmod.recipe_index
import data.library.mathmod.recipes
import data.library.mathmod.stage_ontology
import data.library.mathmod.task_kinds
import data.mathmod.lib.knowledge
import data.mathmod.lib.roles
import data.mathmod.lib.values

_recipes := [recipe | some file in recipes; some recipe in file.recipes]

_readers := {
	"signature": {"ANALYST", "PROBER"},
	"anti_signature": {"ANALYST", "PROBER"},
	"required_data": {"ANALYST", "PROBER", "COMPUTER"},
	"baseline": {"ANALYST", "PROBER", "COMPUTER"},
	"design": {"ANALYST"},
	"diagnostic_probes": {"ANALYST", "PROBER"},
	"implementation": {"COMPUTER"},
	"invariants": {"COMPUTER", "ATTACKER"},
	"validation": {"COMPUTER", "ATTACKER"},
	"stop_conditions": {"PROBER", "COMPUTER", "ATTACKER"},
	"fallback": {"ANALYST", "COMPUTER"},
	"failure_patterns": {"ATTACKER"},
	"audit": {"ATTACKER"},
}

_label_readers := {"chinese_name": {"ANALYST", "COMPUTER"}, "tools": {"ANALYST", "PROBER", "COMPUTER"}}

_empty_bundle := {"methods": [], "recipes": {}, "design_notes": null, "failure_patterns": [], "audit": []}

_item_label(item) := split(item, ": ")[0]

_failure_patterns(method_ids) := {pattern |
	some pattern in knowledge.build_bundle("ATTACKER", method_ids).failure_patterns
}

test_every_method_is_in_all_three_tables if {
	object.keys(method_library.methods) == object.keys(method_routing.methods)
	object.keys(recipe_index.methods) == object.keys(method_routing.methods)
	every id, method in method_library.methods {
		method.family == method_routing.methods[id].family
		every field in ["name", "use", "avoid"] {
			values.is_text(method[field])
		}
	}
}

test_index_matches_recipes if {
	sort([recipe.id | some recipe in _recipes]) == sort({id | some id in recipe_index.methods})
}

test_recipe_fields_are_instruction_lists if {
	every recipe in _recipes {
		object.keys(recipe) == object.keys(_readers) | {"id", "chinese_name", "tools"}
		regex.match(`^\p{Han}`, recipe.chinese_name)
		values.is_text(recipe.tools)
		every field, _ in _readers {
			is_array(recipe[field])
			recipe[field] != []
			every instruction in recipe[field] {
				values.is_text(instruction)
			}
		}
	}
}

test_every_fallback_names_another_method if {
	every recipe in _recipes {
		every fallback in recipe.fallback {
			recipe_index.methods[_item_label(fallback)] != recipe.id
		}
	}
}

test_recipes_have_no_duplicate_sentences if {
	sentences := [lower(trim_right(sentence, ".?")) |
		some recipe in _recipes
		some field, _ in _readers
		some instruction in recipe[field]
		some sentence in regex.split(`[.?] `, regex.replace(instruction, `^[a-z-]+: `, ""))
	]
	count(sentences) > 1000
	count({sentence | some sentence in sentences}) == count(sentences)
}

test_each_role_gets_only_its_columns if {
	every role in ["ANALYST", "PROBER", "COMPUTER", "ATTACKER"] {
		columns := {field | some field, readers in object.union(_readers, _label_readers); role in readers}
		knowledge.build_bundle(role, ["arima"]).recipes == {"arima": object.filter(recipe, columns) |
			some recipe in _recipes
			recipe.id == "arima"
		}
	}
}

test_method_order_is_kept_and_custom_method_has_no_recipe if {
	bundle := knowledge.build_bundle("PROBER", ["pde", "custom:wavelets", "ahp"])
	bundle.methods == ["pde", "custom:wavelets", "ahp"]
	object.keys(bundle.recipes) == {"pde", "ahp"}
	knowledge.build_bundle("ATTACKER", ["custom:lp"]) == object.union(_empty_bundle, {"methods": ["custom:lp"]})
}

test_empty_method_list_gives_empty_bundle if {
	knowledge.build_bundle("ANALYST", []) == _empty_bundle
	knowledge.build_bundle("WRITER", ["ode"]) == _empty_bundle
	knowledge.build_bundle("ACCEPTOR", ["ode"]) == _empty_bundle
}

test_design_notes_require_analyst_and_mechanism_family if {
	knowledge.build_bundle("ANALYST", ["lp", "queueing"]).design_notes == mechanism
	knowledge.build_bundle("ANALYST", ["lp"]).design_notes == null
	knowledge.build_bundle("COMPUTER", ["queueing"]).design_notes == null
}

test_audit_describes_each_required_item if {
	every id, method in method_library.methods {
		[_item_label(item) | some item in knowledge.build_bundle("ATTACKER", [id]).audit] == audit_items[method.family]
	}
}

test_family_patterns_extend_general_patterns if {
	general := _failure_patterns(["lp"]) & _failure_patterns(["ode"])
	count(general) > 0
	every id in ["lp", "arima", "ahp", "ode"] {
		count(_failure_patterns([id]) - general) > 0
	}
	_failure_patterns(["arima"]) & _failure_patterns(["ahp"]) == general
	_failure_patterns(["lp", "ode"]) == _failure_patterns(["lp"]) | _failure_patterns(["ode"])
}

test_same_family_methods_add_no_duplicates if {
	[one, two] := [knowledge.build_bundle("ANALYST", ids) | some ids in [["lp"], ["lp", "milp"]]]
	[one.failure_patterns, one.audit] == [two.failure_patterns, two.audit]
}

test_every_role_has_its_own_prompt if {
	every role in {"FINAL JUDGE"} | {kind.role | some kind in task_kinds} {
		startswith(roles.role_prompt(role), $"You are the {role}.")
	}
}

test_ontology_matches_task_phases if {
	object.keys(stage_ontology.stages) == {name | some n in numbers.range(0, 9); name := $"S{n}"}
	every kind in task_kinds {
		stage_ontology.stages[kind.stage].phase == kind.phase
	}
}
