# METADATA
# description: The dependencies between questions, from the question graph.
package mathmod.lib.dependencies

import data.mathmod.lib.documents

upstream[question] := {earlier | some earlier in node.depends_on} if {
	some question, node in documents.read_valid("question_graph").value.questions
}

# The transitive dependencies of each question.
ancestors[question] := graph.reachable(upstream, direct) if some question, direct in upstream

cyclic_questions contains question if {
	some question, earlier in ancestors
	question in earlier
}
