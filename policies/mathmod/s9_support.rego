package mathmod.s9

import data.lib.finding
import data.mathmod.lib.file_names
import data.mathmod.lib.project_files
import data.mathmod.lib.support_files
import data.mathmod.lib.support_zip

# METADATA
# title: A note on the use of AI exists
# description: >-
#   The note is a non-empty .pdf, .docx or .txt file in submission/, named ai_usage, AI工具使用详情 or Details of AI Tool
#   Usage.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Write submission/ai_usage.txt, even if only to say that no AI was used.
findings["ai-note-missing"] contains finding.in_file("submission/ai_usage.txt", "there is no AI note") if {
	support_files.ai_notes == set()
}

# METADATA
# title: The support ZIP exists
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.package".
findings["support-missing"] contains _build_zip_finding($"{support_zip.path} is absent or empty") if {
	not support_zip.size
}

# METADATA
# title: The support ZIP contains the current files
# description: >-
#   The ZIP lacks a file in src, a submission artifact, the run manifest or an AI note. Members are matched by content,
#   so their names and directories do not matter.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.package".
findings["support-incomplete"] contains _build_zip_finding($"the ZIP lacks the current {path}") if {
	every member in support_zip.members {
		not member.encrypted
	}
	member_hashes := {member.sha256 | some member in support_zip.members}
	some path, hash in project_files.hash_files(support_files.files)
	hash != null
	not hash in member_hashes
}

# METADATA
# title: The support ZIP can be unpacked safely
# description: A member is encrypted or a symlink, or its path is absolute or has a ".." segment.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.package".
findings["support-unsafe"] contains _build_zip_finding($"the member {text.show(first)} {error}{others}") if {
	some error, members in _unsafe_members
	first := min(members)
	others := concat("", [$", and so are {count(members) - 1} more" | count(members) > 1])
}

# METADATA
# title: The support ZIP reveals no revision history
# description: A member is named events.jsonl, or has the name of a version or of a change log.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Rename or remove the file, and run "evaluate do mathmod.package".
findings["support-leaks-history"] contains _build_zip_finding($"the ZIP holds {text.show(formatted)}") if {
	some member in support_zip.members
	segments := [segment | some segment in regex.split(`[/\\]`, member.name); not segment in {"", "."}]
	history_indexes := [i | some i, segment in segments; _is_history_name(segment, array.slice(segments, 0, i))]
	formatted := concat("/", array.slice(segments, 0, history_indexes[0] + 1))
}

_build_zip_finding(message) := finding.in_file(support_zip.path, message)

_unsafe_members[error] contains member.name if {
	some member in support_zip.members
	error := _member_error(member)
}

_member_error(member) := "is encrypted" if {
	member.encrypted
} else := "is a link" if {
	member.link
} else := "is bound for a place outside the folder" if {
	regex.match(`^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.([/\\]|$)`, member.name)
}

_is_history_name("events.jsonl", _)

_is_history_name(name, directories) if {
	_is_checked_directory(directories)
	file_names.has_version_marker(name)
}

_is_history_name(name, directories) if {
	_is_checked_directory(directories)
	file_names.is_changelog(name)
}

# As in S8, names under input/ and hidden directories are not checked.
_is_checked_directory(directories) if {
	array.slice(directories, 0, 1) != ["input"]
	every directory in directories {
		not startswith(directory, ".")
	}
}
