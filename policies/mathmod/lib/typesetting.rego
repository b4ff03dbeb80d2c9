# METADATA
# description: >-
#   Runs pandoc and LibreOffice, and detects what is not installed. A probe document with an equation is converted too,
#   because LibreOffice without its Math component drops equations silently.
package mathmod.lib.typesetting

import data.library.mathmod.paper.tools as installation_hints
import data.mathmod.lib.paper_layout

directory := ".mathmod/work/.build"

version_runs := {
	"pandoc": {"argv": ["pandoc", "--version"], "seconds": 120},
	"fonts": {"argv": ["fc-list", ":lang=zh", "family"], "seconds": 120},
}

probe_runs := {"probe": {
	"argv": ["pandoc", "--output", _probe_docx_path],
	"stdin": $"Probe ${_probe_digits}$",
	"seconds": 120,
}}

# A separate profile lets the conversion run while the user has LibreOffice open.
build_conversion_runs(docx_paths) := {"convert": {"argv": array.concat(argv, docx_paths), "seconds": 600}} if {
	argv := [
		"soffice", "-env:UserInstallation=$SYSUSERCONFIG/evaluate/libreoffice", "--headless",
		"--convert-to", "pdf", "--outdir", directory, _probe_docx_path,
	]
}

has_succeeded(run) if [run.ending, run.exit_code] == ["exited", 0]

# The tools that earlier rounds found missing, each with its installation hint. The action must store this as its memo.
missing_tools := object.filter(installation_hints, _missing_names)

_missing_names contains name if some name, _ in input.memo

_missing_names contains "pandoc" if {
	run := input.runs.pandoc
	not has_succeeded(run)
}

# A system without fontconfig, such as macOS, has its own CJK fonts.
_missing_names contains "cjk-fonts" if {
	paper_layout.contest.language == "zh"
	has_succeeded(input.runs.fonts)
	trim_space(input.runs.fonts.stdout) == ""
}

_missing_names contains "libreoffice-writer" if input.runs.convert.ending == "not-started"

_missing_names contains "libreoffice-writer" if {
	input.runs.convert.ending == "exited"
	workspace.size(_probe_docx_path) > 0
	not _probe_text
}

_missing_names contains "libreoffice-math" if {
	input.runs.convert
	indexof(_probe_text, _probe_digits) < 0
}

_probe_digits := "24680"

_probe_docx_path := $"{directory}/probe.docx"

_probe_text := text.squeeze(pdf.read($"{directory}/probe.pdf", {"optional": true}).pages[0].text)
