// Package seeded fixes the seed of the property tests that import it, so that they are deterministic.
// To use another seed, pass -rapid.seed.
package seeded

import (
	"errors"
	"flag"

	_ "pgregory.net/rapid" // registers the flags that init sets
)

func init() {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
}
