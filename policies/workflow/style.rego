package workflow.style

import data.lib.finding
import data.lib.paths
import data.workflow.lib.inventory
import data.workflow.lib.markdown_search
import data.workflow.lib.metadata
import data.workflow.lib.model

# METADATA
# scope: document
# title: An entry file only routes
# description: The body of a `SKILL.md` has more than 8,000 characters, or a fenced block of more than 20 lines.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Move the detail to references/ or scripts/, and say when to read it.
findings["not-a-router"] contains finding.in_file(file, $"the body has {size} characters, more than 8000") if {
	some file in inventory.entry_files
	content := markdown_search.read_text(file)
	count(content) > 8000
	size := count(regex.replace(content, `\A---[ \t]*\n(?:.*\n)*?---[ \t]*(?:\n|\z)`, ""))
	size > 8000
}

findings["not-a-router"] contains finding.at(markdown_doc, ["fences", i], message) if {
	some file in inventory.entry_files
	markdown_doc := markdown_search.read_markdown(file)
	some i, fence in markdown_doc.value.fences
	size := markdown_search.fence_line_count(fence)
	size > 20
	message := $"the fenced block has {size} lines, more than 20"
}

# METADATA
# title: Every reference file is mentioned
# description: No other Markdown file of the skill mentions the name of a file under `references/`.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Say in SKILL.md when to read it, or remove it.
findings["unrouted-reference"] contains finding.in_file(file.path, $"no other page of {skill} mentions {stem}") if {
	some skill, files in inventory.skill_documents
	some file in files
	startswith(file.name, "references/")
	stem := trim_suffix(filepath.base(file.name), ".md")
	not _is_referenced(file, stem)
}

# METADATA
# title: An agent's permissions are enforced
# description: >-
#   Its front matter has none of `tools`, `disallowedTools`, `permission` and `hooks`, and the base has neither
#   `hooks/hooks.json` nor a `permission-guard` script under `hooks/`.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: List the agent's tools, or add a hook that guards its writes.
findings["prose-only-permission"] contains finding.in_file(file, "only prose limits what this agent may do") if {
	not _has_hook
	some file in inventory.agents
	object.keys(metadata.read_front_matter(file).value) & {"tools", "disallowedTools", "permission", "hooks"} == set()
}

# METADATA
# title: A hook enforces the steps before a build or a commit
# description: >-
#   A line of an agent file or a `SKILL.md` requires, in English or Chinese, a step before a build or a commit.
# custom:
#   strength: HEURISTIC
#   source: workflow-constraints
#   fix: Make it a hook or a script.
findings["reminder-in-prose"] contains finding.at_place(object.union(match, {"column": 1}), _reminder_message) if {
	some file in (inventory.agents | {file | some file in inventory.entry_files})
	some match in markdown_search.find_substrings(file, lower(markdown_search.read_text(file)), _trigger_phrases)
	regex.match(`always|must|remember to|必须|务必`, match.text)
}

# METADATA
# title: A skill links to a doc instead of copying it
# description: >-
#   A Markdown file of a skill contains at least 80% of a doc's distinct lines of 20 or more characters, and the doc
#   has at least 5 such lines. A symlink is not a copy.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Remove the copy, and refer to the doc's path.
findings["copied-doc"] contains finding.in_file(file, message) if {
	count(_long_lines_by_doc) > 0
	some file in (inventory.all_skill_documents - inventory.docs)
	lines := _distinct_lines(file)
	count(lines & _sample_lines) > 0
	some doc, original in _long_lines_by_doc
	shared := count(lines & original)
	shared * 5 >= count(original) * 4
	message := $"this page has {shared} of the {count(original)} longer lines of {doc}"
}

# METADATA
# title: Developer guides are in the docs
# description: >-
#   A file under `references/` is named like coding rules or a style, testing or build guide, and the `SKILL.md`
#   mentions neither `doc/` nor `docs/`.
# custom:
#   strength: HEURISTIC
#   source: workflow-constraints
#   fix: Move it to doc/, and route to it from the skill.
findings["developer-doc-in-skill"] contains finding.in_file(file.path, message) if {
	some files in inventory.skill_files
	some file in files
	startswith(file.name, "references/")
	name := filepath.base(file.name)
	regex.match(`coding-rules|(style|testing|build)-guide`, name)
	not file.real in inventory.docs
	not regex.match(`docs?/`, markdown_search.read_text(inventory.entry_files[file.skill]))
	message := $"{name} looks like a guide for developers, and only the skill {file.skill} has it"
}

# METADATA
# title: Examples need no outside knowledge
# description: >-
#   Outside fenced blocks, a skill, an agent file or a doc has one of the manifest's `foreign_terms` as a whole
#   word.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Take the example from this repository, or from common knowledge.
findings["foreign-term"] contains finding.at_place(match, $"{text.show(term)} is foreign to this repository") if {
	model.value.foreign_terms != []
	some file in union({inventory.all_skill_documents, inventory.agents, inventory.docs})
	matches := markdown_search.find_words(file, model.value.foreign_terms)
	some [line, term] in {[match.line, match.needle] | some match in matches}
	match := markdown_search.first_match({match | some match in matches; match.line == line; match.needle == term})
}

_is_referenced(file, stem) if contains(markdown_search.read_text(inventory.entry_files[file.skill]), stem)

_is_referenced(file, stem) if {
	some other in inventory.skill_documents[file.skill]
	other.path != file.path
	contains(markdown_search.read_text(other.real), stem)
}

_has_hook if paths.is_file("hooks/hooks.json")

_has_hook if {
	some entry in workspace.find("hooks", "**/permission-guard.*")
	entry.kind == "file"
}

_reminder_message := "a hook could enforce what this line asks the agent to remember"

_trigger_phrases := {"编译前", "构建前", "提交前"} | {concat("", [prefix, verb]) |
	some prefix in ["before ", "before you "]
	some verb in ["build", "compil", "commit"]
}

_distinct_lines(file) := {trim_space(line) | some line in split(markdown_search.read_text(file), "\n")}

_long_lines_by_doc[doc] := lines if {
	some doc in inventory.docs
	lines := {line | some line in _distinct_lines(doc); count(line) >= 20}
	count(lines) >= 5
}

# The lines that occur in several docs, such as a licence header.
_boilerplate_lines contains line if {
	sorted := sort([line | some lines in _long_lines_by_doc; some line in lines])
	some i, line in sorted
	sorted[i - 1] == line
}

# A prefilter. A copy omits at most a fifth of a doc's lines, so it contains at least one line of any larger sample. A
# file that contains none of these lines is not compared.
_sample_lines contains line if {
	some lines in _long_lines_by_doc
	unique_first := array.concat(sort(lines - _boilerplate_lines), sort(lines & _boilerplate_lines))
	some line in array.slice(unique_first, 0, floor(count(lines) / 5) + 1)
}
