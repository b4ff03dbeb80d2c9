package mathmod.s1

import data.lib.finding
import data.lib.paths
import data.mathmod.lib.dependencies
import data.mathmod.lib.project

# METADATA
# title: The question graph has no cycle
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Remove the dependency of an earlier question on a later one.
findings["graph-cycle"] contains finding.at(_graph, ["questions", cycle[0], "depends_on"], message) if {
	some question in dependencies.cyclic_questions
	cycle_members := {other | some other in dependencies.ancestors[question]; question in dependencies.ancestors[other]}
	cycle := project.sort_questions(cycle_members)
	message := _format_cycle(cycle)
}

# METADATA
# title: Each name has one producer
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Let one question produce it, and the others consume it.
findings["duplicate-producer"] contains finding.at(_graph, ["questions", question, "produces", i], message) if {
	some question, node in _graph.value.questions
	some i, name in node.produces
	first := project.sort_questions(_producers[name])[0]
	first != question
	message := $"{question} produces {text.show(name)}, which {first} already does"
}

# METADATA
# title: Each consumed name is an input or has a producer
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Refer to an input by its path in the manifest, or add the name to a question's "produces".
findings["consumes-unknown"] contains finding.at(_graph, ["questions", question, "consumes", i], message) if {
	entries := project.inputs
	listed := {paths.clean(entry.path) | some entry in entries}
	some question, node in _graph.value.questions
	some i, name in node.consumes
	not _producers[name]
	not paths.clean(name) in listed
	message := $"{question} consumes {text.show(name)}, which is no listed input and which no question produces"
}

# METADATA
# title: A question depends on the producers of what it consumes
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add the producer to "depends_on". A question must not list its own products under "consumes".
findings["undeclared-dependency"] contains finding.at(_graph, ["questions", question, "consumes", i], message) if {
	some question, node in _graph.value.questions
	some i, name in node.consumes
	every producer in _producers[name] {
		not producer in dependencies.ancestors[question]
	}
	first := project.sort_questions(_producers[name])[0]
	message := $"{question} consumes {text.show(name)}, but does not depend on {first}, which produces it"
}

_producers := object.union_n([{name: {question: question}} |
	some question, node in _graph.value.questions
	some name in node.produces
])

_format_cycle([question]) := $"{question} depends on itself"

_format_cycle(cycle) := $"{concat(", ", cycle)} depend on one another" if count(cycle) > 1
