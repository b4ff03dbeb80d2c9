package desk.ask.echo

answer := {"flags": input.flags, "pages": [text |
	text := workspace.read_with(input.flags.page, {"format": "text"}).value
]}
