package main

import (
	"os"
	"syscall"
)

// runUnprivileged runs evaluate as a user other than root, since file permissions do not apply to root.
func runUnprivileged() {
	const nobody = 65534
	if os.Getuid() == 0 {
		if err := syscall.Setuid(nobody); err != nil {
			panic(err)
		}
	}
	main()
}
