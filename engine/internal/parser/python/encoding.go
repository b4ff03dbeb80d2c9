package python

import (
	"regexp"
	"sync"
)

// encodingDeclaration matches the comment by which a module declares its encoding, as in PEP 263.
var encodingDeclaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)
})
