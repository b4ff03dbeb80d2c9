package testgen.stop

import data.testgen.lib.schedule

# Only the user can reset the circuit breaker.
waits if schedule.current_break_reason
