# METADATA
# description: The stages that an audit checks, and the paths of its records.
package mathmod.lib.stages

names := [$"S{number}" | some number in numbers.range(0, 9)]

gate_id(stage) := $"mathmod/{lower(stage)}"

receipt_path(stage) := $".mathmod/receipts/{stage}.json"

report_path := ".mathmod/report.json"
