package desk.ask.check

answer := {"own": true}
