package builtin

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func shellFunctions() []Function {
	return []Function{{
		Name:        "shell.join",
		Description: "Joins `argv` into a POSIX shell command, quoted so that each item is one literal word.",
		Parameters:  types.Args(types.Named("argv", AnyArray)), Result: types.S,
		Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
			argv, err := terms.Strings(args[0])
			for i, word := range argv {
				if word == "" || strings.ContainsFunc(word, needsQuotes) {
					argv[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
				}
			}
			return ast.StringTerm(strings.Join(argv, " ")), err
		},
	}}
}

func needsQuotes(r rune) bool {
	return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,:+@", r)
}
