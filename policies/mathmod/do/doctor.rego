# METADATA
# description: Round 1 clears the build directory, round 2 writes a probe document, and round 3 converts it.
package mathmod.do.doctor

import data.lib.effect
import data.mathmod.lib.project
import data.mathmod.lib.typesetting

refusal := project.refusal

runs := typesetting.version_runs if input.round == 1

runs := typesetting.probe_runs if input.round == 2

runs := typesetting.build_conversion_runs([]) if input.round == 3

memo := typesetting.missing_tools

effects := [effect.remove_path(typesetting.directory)] if input.round in {1, 4}

effects := [effect.create_directory(typesetting.directory)] if input.round == 2

answer := {"ready": missing == {}, "missing": missing} if {
	input.round == 4
	missing := typesetting.missing_tools
}

failed if answer.ready == false
