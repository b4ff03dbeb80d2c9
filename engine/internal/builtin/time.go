package builtin

import (
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"
)

func timeFunctions() []Function {
	value := types.Named("value", types.A)
	return []Function{
		{
			Name: "time.instant",
			Description: "Converts an RFC 3339 timestamp to Unix nanoseconds, and any other value to null. " +
				"A timestamp without a zone is in local time.",
			Parameters: types.Args(value), Result: types.A,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				instant, _ := parseTime(args[0]) // an error gives the zero time, which becomes null
				return buildNanosecondsTerm(instant), nil
			},
		},
		{
			Name: "time.shifted",
			Description: "Adds `seconds` to a timestamp that `time.instant` accepts, and returns a UTC timestamp in whole seconds, " +
				"or null for any other value. The results sort chronologically and extend to the end of the year 9999, " +
				"whereas nanoseconds overflow in 2262.",
			Parameters: types.Args(value, types.Named("seconds", types.N)),
			Result:     types.A,
			Call:       shiftTime,
		},
	}
}

func shiftTime(_ *Session, args []*ast.Term) (*ast.Term, error) {
	const maxUnixSeconds = 253402300799 // 9999-12-31T23:59:59Z
	start, err := parseTime(args[0])
	seconds, isInteger := args[1].Value.(ast.Number).Int64()
	if err == nil && isInteger {
		end := min(start.Unix()+min(seconds, maxUnixSeconds), maxUnixSeconds)
		return ast.StringTerm(time.Unix(end, 0).UTC().Format(time.RFC3339)), nil
	}
	return ast.InternedNullTerm, nil
}

func parseTime(value *ast.Term) (time.Time, error) {
	text, _ := value.Value.(ast.String)
	normalized := strings.Replace(strings.ToUpper(string(text)), " ", "T", 1)
	if instant, err := time.Parse(time.RFC3339, normalized); err == nil {
		return instant, nil
	}
	return time.ParseInLocation("2006-01-02T15:04:05", normalized, time.Local)
}

// buildNanosecondsTerm returns instant in Unix nanoseconds, or null if that overflows an int64.
func buildNanosecondsTerm(instant time.Time) *ast.Term {
	if !time.Unix(0, instant.UnixNano()).Equal(instant) {
		return ast.InternedNullTerm
	}
	return ast.InternedTerm(instant.UnixNano())
}
