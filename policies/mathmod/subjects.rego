package mathmod.subjects

found contains {"path": candidate.subject} if {
	some candidate in input.candidates
	filepath.base(candidate.path) == ".mathmod"
	candidate.kind == "folder"
}

# Other tools also use the name project.yaml, so its keys are checked.
found contains {"path": candidate.subject} if {
	some candidate in input.candidates
	project := workspace.read_with(candidate.path, {"optional": true}).value
	is_object(project)
	{"contest", "questions"} & object.keys(project) == {"contest", "questions"}
}
