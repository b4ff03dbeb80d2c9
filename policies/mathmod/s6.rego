package mathmod.s6

import data.lib.finding
import data.lib.paths
import data.library.mathmod.paper_words as words
import data.mathmod.lib.claims
import data.mathmod.lib.documents
import data.mathmod.lib.paper
import data.mathmod.lib.paper_references
import data.mathmod.lib.project
import data.mathmod.lib.project_files

# METADATA
# scope: document
# title: The paper exists and has text
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.draft", and fill in .mathmod/work/paper.md.
findings["paper-missing"] contains finding.in_file(paper.draft_path, paper.missing_message)

findings["paper-missing"] contains finding.in_file(paper.path, $"{paper.path} has no text") if {
	paper.paragraphs
	not _squeezed_texts
}

# METADATA
# title: The paper has no placeholders
# description: >-
#   需补计算, 待补充, TODO or TBD occurs before the references, or a template's text occurs anywhere. The first
#   occurrence of each is reported.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Compute or write what is missing.
findings.placeholder contains paper.build_finding(min(lines), $"the placeholder {word} is still there") if {
	some word, lines in _placeholders
}

# METADATA
# title: The draft's references are valid
# description: A reference has an unknown kind, claim or format, or its table, figure or code cannot be inserted.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Correct the reference, or register the claim.
findings["reference-invalid"] contains violation if some violation in paper_references.violations

# METADATA
# title: The paper has an abstract
# description: No paragraph starts with 摘要 or Abstract, or contains Summary, and no title ends in 摘要.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add the abstract, under such a heading.
findings["abstract-missing"] contains finding.in_file(paper.path, "the paper has no 摘要, Abstract or Summary") if {
	every content in _squeezed_texts {
		not regex.match(words.abstract, content)
	}
	not _has_abstract_title
}

# METADATA
# title: Each question has a section
# description: No paragraph of at most 40 characters names it, as 问题一, 第一问, Question 1, Problem 1, Task 1 or Q1.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Give the question a heading that names it.
findings["question-section"] contains finding.in_file(paper.path, $"no heading names {question}") if {
	_squeezed_texts
	some question in project.questions
	not _sections[question]
}

# METADATA
# title: Each question's answer is validated
# description: The paper mentions neither validation nor sensitivity after the question's heading.
# custom:
#   strength: HEURISTIC
#   source: mathmod-pipeline
#   fix: Describe how the model was validated, or how sensitive its result is.
findings["question-structure"] contains paper.build_finding(line, message) if {
	some question, first in _sections
	not regex.match(words.checking, concat("", array.slice(_squeezed_texts, first, count(_squeezed_texts))))
	line := paper.paragraphs[first].line
	message := $"nothing from {question}'s heading on speaks of validation or sensitivity"
}

# METADATA
# title: Each figure artifact has a claim
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Register it as a claim of type figure.
findings["figure-unregistered"] contains claims.build_registry_finding(message) if {
	some path in (_figures - {paths.clean(claim.artifact) | some claim in claims.filter_by_type({"figure"})})
	message := $"no figure claim is about {text.show(path)}"
}

# METADATA
# title: Each picture is a figure artifact
# description: A picture in the Word file is not byte-identical to any figure artifact.
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Insert the file that a run wrote, unchanged, and turn off image compression in Word.
findings["picture-unregistered"] contains paper.build_finding(picture.line, message) if {
	pictures := paper.docx_file.pictures
	pictures != []
	hashes := project_files.hash_files(_figures)
	registered := {hash | some hash in hashes}
	some i, picture in pictures
	{image | some image in picture.images} & registered == set()
	message := $"picture {i + 1} of {count(pictures)} is none of the figure artifacts"
}

# METADATA
# title: Each figure is referenced in the text
# description: A paragraph starts with 图 N or Figure N, and no other mentions it.
# custom:
#   strength: HEURISTIC
#   source: mathmod-pipeline
#   fix: Describe in the text what the figure shows.
findings["figure-unexplained"] contains paper.build_finding(line, message) if {
	some label, indexes in _mentions
	count(indexes) == 1
	some i in indexes
	_figure_label(regex.find_n($"^[\\s*]*{words.figure}", _texts[i], 1)[0]) == label
	line := paper.paragraphs[i].line
	message := $"no other paragraph mentions {label}"
}

# The paragraphs in NFKC and lower case. Spaces are kept, because they delimit words and numbers.
_texts := [lower(text.nfkc(paragraph.text)) | some paragraph in paper.paragraphs]

# Undefined unless the paper has text.
_squeezed_texts := squeezed if {
	squeezed := [text.squeeze(content) | some content in _texts]
	concat("", squeezed) != ""
}

_placeholders[match.text] contains (paragraph.line + match.line) - 1 if {
	some paragraph in array.concat(paper.body, _raw_passages)
	regex.match(words.placeholder, paragraph.text)
	some match in text.matches(words.placeholder, paragraph.text)
	not _is_past_references((paragraph.line + match.line) - 1)
}

_placeholders[match.text] contains (paragraph.line + match.line) - 1 if {
	some paragraph in paper.paragraphs
	regex.match(_template_pattern, paragraph.text)
	some match in text.matches(_template_pattern, paragraph.text)
	[paper.path, substring(match.text, 0, 2)] != [paper.draft_path, "{{"] # reference-invalid reports these
}

_template_pattern := concat("|", [pattern | some pattern in words.template_text])

# The title is among the first paragraphs, and the abstract follows it.
_has_abstract_title if {
	some content in array.slice(_squeezed_texts, 0, min([5, count(_squeezed_texts) - 1]))
	regex.match(words.abstract_title, content)
}

# The paper's full text, including the equations and code that `paragraphs` omits.
_raw_passages := [aside | some aside in paper.docx_file.asides; aside.part == "body"] if {
	paper.path != paper.draft_path
} else := [{"line": 1, "text": content} | content := text.read(paper.path, {"optional": true}).text]

_is_past_references(line) if line > paper.paragraphs[paper.references_index].line

# The index of the first short paragraph that names each question.
_sections[question] := min({i | some i, content in _short_texts; regex.match(pattern, content)}) if {
	some index, question in project.questions
	pattern := strings.replace_n({"ARABIC": $"{index + 1}", "CHINESE": words.chinese_numbers[index]}, words.question)
}

_short_texts[i] := _texts[i] if {
	some i, paragraph in paper.paragraphs
	count(trim_space(paragraph.text)) <= 40
}

_figures := {paths.clean(artifact.path) |
	some artifact in artifacts
	artifact.role == "figure"
	project_files.is_safe_path(artifact.path)
} if {
	artifacts := documents.read_valid("result_contract").value.artifacts
}

_mentions[_figure_label(match)] contains i if {
	some i, content in _texts
	not paper.paragraphs[i].toc
	some match in regex.find_n(words.figure, content, -1)
}

_figure_label(match) := regex.replace(trim_left(text.squeeze(match), "*"), `^fig(ure|\.)`, "Figure ")
