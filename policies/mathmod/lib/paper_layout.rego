# METADATA
# description: The language and the page layout of the project's paper.
package mathmod.lib.paper_layout

import data.library.mathmod.paper.layouts
import data.mathmod.lib.project
import data.mathmod.lib.project_files

contest := layouts.contests[project.doc.value.contest]

language := layouts.languages[contest.language]

is_code_file(path) if project_files.file_extension(path) in layouts.code_extensions
