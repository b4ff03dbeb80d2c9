package core.verdict

# A gate's status, from the statuses of the gates that it depends on and the levels of its findings.
default status := "pass"

status := "blocked" if {
	some dependency_status in input.needs
	dependency_status != "pass"
} else := "fail" if {
	"error" in input.levels
} else := "fail" if {
	input.strict
	"warning" in input.levels
}

# A run's verdict, from the distinct statuses of its gates. A run without gates fails.
default outcome := "fail"

outcome := "pass" if input.statuses == ["pass"]
