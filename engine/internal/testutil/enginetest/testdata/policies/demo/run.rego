package demo.do.run

runs := {"it": json.unmarshal(input.flags.spec)} if input.round == 1

answer := input.runs.it
