package core.input

# METADATA
# title: Every required file can be read
# description: >-
#   The file is missing, is not text, or does not parse. A duplicate key is an error in every format. The other files
#   are still checked.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: evaluate
#   fix: Correct the file, or list it under ignore in .evaluate.yaml if it is not meant to be checked.
findings.unreadable contains problem if {
	some problem in input.problems
	not problem.cause in {"too-large", "outside-link"}
}

# METADATA
# title: Every required file is within the limits
# description: >-
#   The file is too long or too deeply nested, its aliases expand too far, a number in it is too large, or parsing it
#   times out. The message names the limit.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: evaluate
#   fix: Make the file smaller, or raise that limit under limits in .evaluate.yaml.
findings["too-large"] contains problem if {
	some problem in input.problems
	problem.cause == "too-large"
}

# METADATA
# title: No symlink resolves to a directory outside the workspace
# description: Nothing outside the workspace is read, so the files in that directory are not checked.
# custom:
#   strength: SHOULD
#   source: evaluate
#   fix: Pass a --root that contains the directory, or list the symlink under ignore in .evaluate.yaml.
findings["outside-link"] contains object.union(problem, {"message": message}) if {
	some problem in input.problems
	problem.cause == "outside-link"

	# regal ignore:non-loop-expression
	message := "this link resolves to a directory outside the workspace, whose files are not checked"
}
