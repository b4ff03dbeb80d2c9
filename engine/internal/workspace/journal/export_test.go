package journal

// SetAfterStep sets the function that a commit calls after each change to the disk.
func SetAfterStep(hook func()) { afterStep = hook }
