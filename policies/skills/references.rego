package skills.references

import data.lib.finding
import data.lib.paths
import data.skills.lib.documents

# METADATA
# title: The files that the entry file links to exist
# description: >-
#   A link in the entry file points into `scripts/`, `references/` or `assets/`, and its target does not exist
#   relative to the skill, its plugin or the workspace; or the link resolves only on a case-insensitive file system.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: agent-skills-spec
#   fix: Add the file, or correct the link.
findings["missing-file"] contains _build_finding(link, _missing_file_reason(link)) if some link in _dead_links

# METADATA
# title: Every other link resolves
# description: >-
#   The target of a link, image or link definition in a Markdown file of the skill does not exist relative to
#   that file or to the skill. Not checked: files under `assets/`, `templates/` and `examples/`; URLs and
#   absolute paths; targets with `$ { } < > * [ ]` or `...`; and a bare word, as in `[text](url)`.
# custom:
#   strength: SHOULD
#   source: agent-skills-spec
#   fix: Add the file, or correct the link.
findings["broken-link"] contains _build_finding(link, "does not exist") if {
	some link in _dead_links
	not _missing_file_reason(link)
	regex.match(`/|\.[\pL\pN]+$`, link.target)
	every name in ["assets", "templates", "examples"] {
		not filepath.within(documents.markdown_files[link.file_index].directory, filepath.join(input.subject.path, name))
	}
}

_build_finding(link, reason) := finding.at(doc, ["links", link.index], message) if {
	doc := documents.markdown_files[link.file_index].doc
	message := $"the link target {text.show(link.target)} {reason}"
}

_dead_links contains {"file_index": file_index, "index": link.index, "target": link.path} if {
	some file_index, file in documents.markdown_files
	some link in commonmark.dead_links(file.doc, file.directory)
	not regex.match(`^[/~]|[${}<>*\[\]]|\.\.\.`, link.path)
	not _is_resolvable({filepath.dir(file.doc.path), input.subject.path}, link.path)
}

# Why a dead link in the entry file, whose index is 0, is a missing-file finding. It is undefined for other links.
_missing_file_reason(link) := $"is spelled {text.show(match.path)} on disk" if {
	link.file_index == 0
	match := workspace.resolve_ignoring_case(filepath.join(input.subject.path, link.target))
	match.kind in {"file", "folder"}
} else := "does not exist" if {
	link.file_index == 0
	regex.match(`^(\./)*(scripts|references|assets)/`, link.target)
	not _is_resolvable(array.concat(input.subject.plugin, ["."]), link.target)
}

_is_resolvable(base_directories, target) if {
	some directory in base_directories
	paths.is_present(filepath.join(directory, target))
}
