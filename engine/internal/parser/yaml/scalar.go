package yaml

import (
	"regexp"
	"strings"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// A Resolver determines the type of a plain YAML scalar. It also returns the text of the node: the literal of a
// number, "true" or "false" for a boolean, and otherwise the scalar.
type Resolver func(scalar string) (document.Kind, string)

var (
	coreNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[-+]?(?:0x_*[0-9a-fA-F][0-9a-fA-F_]*|0o_*[0-7][0-7_]*|0b_*[01][01_]*|` +
			`(?:\.[0-9][0-9_]*|[0-9][0-9_]*(?:\.[0-9_]*)?)(?:[eE][-+]?[0-9]+)?)$`)
	})
	yaml11Number = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[-+]?(?:0x_*[0-9a-fA-F][0-9a-fA-F_]*|0b_*[01][01_]*|0[0-7_]*|[1-9][0-9_]*)|` +
			`(?:[-+]?[0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)(?:[eE][-+][0-9]+)?)$`)
	})
)

// resolveCore implements YAML 1.2, in which on and no are strings. As in the tools that consume such files, digits may
// be grouped with "_", and a leading zero means octal: 0644 is a file mode.
func resolveCore(scalar string) (document.Kind, string) {
	return resolveScalar(scalar, coreNumber)
}

// ResolveYAML11 implements YAML 1.1, in which on and no are booleans and 1e3 is a string.
func ResolveYAML11(scalar string) (document.Kind, string) {
	switch scalar {
	case "yes", "Yes", "YES", "on", "On", "ON":
		return document.Boolean, "true"
	case "no", "No", "NO", "off", "Off", "OFF":
		return document.Boolean, "false"
	default:
		return resolveScalar(scalar, yaml11Number)
	}
}

// resolveAsText resolves every scalar except null to a string.
func resolveAsText(scalar string) (document.Kind, string) {
	if kind, _ := resolveCore(scalar); kind == document.Null {
		return document.Null, ""
	}
	return document.String, scalar
}

func resolveScalar(scalar string, number func() *regexp.Regexp) (document.Kind, string) {
	switch scalar {
	case "", "~", "null", "Null", "NULL":
		return document.Null, ""
	case "true", "True", "TRUE":
		return document.Boolean, "true"
	case "false", "False", "FALSE":
		return document.Boolean, "false"
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF", ".nan", ".NaN", ".NAN":
		return document.NonFinite, scalar
	}
	first, last := scalar[0], scalar[len(scalar)-1]
	if strings.IndexByte("0123456789+-.", first) < 0 || strings.IndexByte("0123456789._abcdefABCDEF", last) < 0 {
		return document.String, scalar
	}
	isDecimal := first != '0' && strings.Trim(scalar, "0123456789") == ""
	if isDecimal || number().MatchString(scalar) {
		return document.Number, scalar
	}
	return document.String, scalar
}
