package desk.do.start

runs := {"script": {"argv": ["sh", "-c", input.flags.script]}} if input.round == 1

answer := {"printed": input.runs.script.stdout}
