# The restrictions that every packet includes.
- Never write a gate's verdict or the release manifest. Only audit and finalize do.
- Never give a number from a probe as a final claim. Final numbers come from a recorded run.
- Never write under .mathmod/ directly, but for .mathmod/work/. Use the commands.
- Never change the task graph. To have earlier work redone, hand in a reopen or use request-work.
