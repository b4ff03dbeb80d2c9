# METADATA
# description: Finds the paper, the code and the results of a project that was made without this pack.
package mathmod.lib.existing_project

import data.library.mathmod.paper.discovery
import data.library.mathmod.paper_words as words
import data.mathmod.lib.paper_layout
import data.mathmod.lib.project_files

files contains entry.path if {
	some entry in workspace.find(".", "**")
	entry.kind == "file"
	not regex.match(discovery.hidden, entry.path)
}

code_files contains path if {
	some path in files
	paper_layout.is_code_file(path)
}

is_provided(path) if regex.match(discovery.provided, path)

# The Word files and PDFs that may be the paper: first by name, then by depth, and a Word file before a PDF.
candidates := [path | some [_, _, _, path] in sort(_ranked_candidates)]

# The first candidate that starts with an abstract. Only the first 8 are opened.
paper_path := [path | some path in array.slice(candidates, 0, 8); _has_abstract(path)][0]

# The nearest ancestor directory of `path` that contains code, because a repository may hold several entries.
find_entry_directory(path) := [directory |
	some directory in filepath.ancestors(path)
	some file in code_files
	filepath.within(file, directory)
][0]

# The text of each paragraph of a Word file, or of each line of a PDF. Undefined if the file is unreadable.
read_lines(path) := [paragraph.text | some paragraph in paragraphs] if {
	project_files.file_extension(path) == "docx"
	paragraphs := docx.read(path, {"optional": true}).paragraphs
}

read_lines(path) := [line | some page in pages; some line in split(page.text, "\n")] if {
	project_files.file_extension(path) == "pdf"
	pages := pdf.read(path, {"optional": true}).pages
}

_ranked_candidates contains [name_rank, count(split(path, "/")), extension, path] if {
	some path in files
	extension := project_files.file_extension(path)
	extension in {"docx", "pdf"}
	not is_provided(path)
	name_rank := {true: 0, false: 1}[regex.match(discovery.paper_name, path)]
}

# Cover pages can precede the abstract.
_has_abstract(path) if {
	some line in array.slice(read_lines(path), 0, 120)
	some pattern in [words.abstract, words.abstract_title]
	regex.match(pattern, lower(text.squeeze(line)))
}
