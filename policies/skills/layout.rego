package skills.layout

import data.lib.finding
import data.skills.lib.entry
import data.skills.lib.header
import data.skills.lib.identity

# METADATA
# title: The entry file is spelled SKILL.md
# description: >-
#   Hosts on Linux skip any other letter case. Such a file counts as an entry file when its directory
#   is in one named `skills`, or its `name` matches its directory. The other rules still check it.
# custom:
#   strength: MUST
#   source: agent-skills-spec
#   fix: Rename it to SKILL.md.
findings["entry-case"] contains entry.in_file(message) if {
	spelling := filepath.base(input.subject.file)
	spelling != "SKILL.md"
	lower(spelling) == "skill.md"
	message := $"the entry file is spelled {text.show(spelling)}, not \"SKILL.md\""
}

# METADATA
# title: A skill has its own directory
# description: >-
#   A Markdown file with a `description` is directly in `.claude/skills/` or `.agents/skills/`.
#   Hosts search only the subdirectories.
# custom:
#   strength: SHOULD
#   source: host-reports
#   fix: Move it to NAME/SKILL.md in the same directory.
findings["flat-file"] contains finding.in_file(input.subject.path, message) if {
	input.subject.kind == "flat-file"
	"description" in object.keys(header.parse_candidate(input.subject.path).fields)
	message := $"{text.show(filepath.base(input.subject.path))} is written as a skill, but is in no folder of its own"
}

# METADATA
# title: A symlink to a skill resolves
# description: >-
#   A symlink named `skills`, or directly in a directory of that name, points at a path in the
#   workspace that does not exist.
# custom:
#   strength: SHOULD
#   source: host-reports
#   fix: Point the link at the skill's directory, or remove it.
findings["dangling-link"] contains finding.in_file(input.subject.path, message) if {
	input.subject.kind == "dangling-link"
	message := $"the link {text.show(filepath.base(input.subject.path))} leads to nothing"
}

# METADATA
# title: Skills that load together have different names
# description: >-
#   Two skills below one `skills` directory, or below none, have the same name, so one shadows the other.
#   Each but the first in path order is reported.
# custom:
#   strength: SHOULD
#   source: agent-skills-clients
#   fix: Rename one of them, and its directory.
findings["duplicate-name"] contains duplicate if some duplicate in identity.duplicate_findings
