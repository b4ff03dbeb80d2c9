package testgen.do.settle

import data.testgen.lib.acceptance
import data.testgen.lib.next_step
import data.testgen.lib.process_update
import data.testgen.lib.refusals
import data.testgen.lib.run
import data.testgen.lib.settlement

refusal := result if {
	result := refusals.not_running
} else := result if {
	result := acceptance.build_refusal(refusals.source_path)
} else := refusals.check_writable([run.path])

effects := [process_update.build_effect({refusals.source_path: _entry_change}, {})]

answer := object.union(_settlement, {"command": next_step.format_command_after(refusals.source_path, _entry_change)})

_entry_change := object.union_n([
	object.filter(_settlement, ["status", "abandon_reason", "result"]),
	acceptance.reset_fields(refusals.source_path),
	{"finished_at": input.now},
])

_settlement := settlement.compute(refusals.source_path)
