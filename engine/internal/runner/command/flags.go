package command

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// parseFlags returns input.flags. A flag that is not provided and has no default is absent.
func (c *invocation) parseFlags(snap *snapshot.Snapshot) (*ast.Term, error) {
	declared := slices.Sorted(maps.Keys(c.Flags))
	for _, name := range slices.Sorted(maps.Keys(c.request.Flags)) {
		if !slices.Contains(declared, name) {
			return nil, message.NewUnknownNameError("flag", name, declared)
		}
	}
	countProvided := func(names []string) int {
		isAbsent := func(name string) bool { return len(c.request.Flags[name]) == 0 }
		return len(slices.DeleteFunc(slices.Clone(names), isAbsent))
	}
	if len(c.OneOf) > 0 && countProvided(c.OneOf) != 1 {
		return nil, fmt.Errorf("give exactly one of --%s", strings.Join(c.OneOf, " and --"))
	}
	if len(c.AnyOf) > 0 && countProvided(c.AnyOf) == 0 {
		return nil, fmt.Errorf("give at least one of --%s", strings.Join(c.AnyOf, " and --"))
	}
	flags := ast.NewObject()
	for _, name := range declared {
		value, err := c.parseFlag(c.Flags[name], c.request.Flags[name], snap)
		if err != nil {
			return nil, fmt.Errorf("--%s %w", name, err)
		}
		if value != nil {
			flags.Insert(ast.StringTerm(pack.ToIdentifier(name)), value)
		}
	}
	return ast.NewTerm(flags), nil
}

func (c *invocation) parseFlag(flag pack.Flag, args []string, snap *snapshot.Snapshot) (value *ast.Term, err error) {
	switch {
	case len(args) == 0 && flag.Required:
		return nil, errors.New("is required")
	case len(args) == 0 && flag.Default != "":
		args = []string{flag.Default}
	case len(args) == 0 && flag.Type == pack.BooleanFlag:
		args = []string{"false"}
	case len(args) > 1 && !flag.Repeatable:
		return nil, errors.New("can be given only once")
	}
	values := make([]*ast.Term, len(args))
	for i, text := range args {
		if values[i], err = c.parseValue(flag, text, snap); err != nil {
			return nil, err
		}
		value = values[i]
	}
	if flag.Repeatable {
		return ast.ArrayTerm(values...), nil
	}
	return value, nil
}

func (c *invocation) parseValue(flag pack.Flag, text string, snap *snapshot.Snapshot) (*ast.Term, error) {
	switch flag.Type {
	case pack.ContentFlag:
		return ast.StringTerm(c.contents.addToSnapshot(text, snap)), nil
	case pack.PathFlag:
		return c.resolvePathFlag(flag, text, snap)
	case pack.PairFlag:
		return parsePair(flag, text)
	default:
		value, err := parseScalar(flag, text, snap)
		if err != nil {
			return nil, fmt.Errorf("must be %w, not %s", err, message.Quote(text))
		}
		return value, nil
	}
}

// resolvePathFlag returns the snapshot's name for osPath, and mounts it if it is outside the workspace.
func (c *invocation) resolvePathFlag(flag pack.Flag, osPath string, snap *snapshot.Snapshot) (*ast.Term, error) {
	if osPath == "" {
		return nil, errors.New("must be a path, and is empty")
	}
	name, isInside := snap.ResolveUserPath(osPath)
	switch {
	case isInside:
	case c.request.Confined:
		return nil, fmt.Errorf("is %s, which resolves outside the workspace", message.Quote(osPath))
	case flag.Writable:
		return nil, fmt.Errorf("is %s, and nothing outside %s can be changed; pass a --root that contains it",
			name, snap.Dir)
	default:
		if err := snap.Mount(name); err != nil {
			return nil, fmt.Errorf("cannot be read: %w", err)
		}
	}
	return ast.StringTerm(name), nil
}

// parsePair returns [name, value]. Its errors leave the value out, as that may be a secret.
func parsePair(flag pack.Flag, text string) (*ast.Term, error) {
	name, value, isPair := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	if !isPair || name == "" {
		return nil, errors.New("must be NAME=VALUE")
	}
	if slices.Contains(flag.Reserved, name) {
		return nil, fmt.Errorf("cannot set %s", name)
	}
	return ast.ArrayTerm(ast.StringTerm(name), ast.StringTerm(value)), nil
}

// encodeRawPaths returns input.typed: the values of each path flag, as the user wrote them.
func (c *invocation) encodeRawPaths() *ast.Term {
	var fields [][2]*ast.Term
	for name, flag := range c.Flags {
		if flag.Type == pack.PathFlag {
			values := terms.ArrayOf(c.request.Flags[name], ast.StringTerm)
			fields = append(fields, terms.TermField(pack.ToIdentifier(name), values))
		}
	}
	return ast.ObjectTerm(fields...)
}

// parseScalar converts one value. Its error says what the value should have been.
func parseScalar(flag pack.Flag, text string, snap *snapshot.Snapshot) (*ast.Term, error) {
	switch flag.Type {
	case pack.BooleanFlag:
		value, err := strconv.ParseBool(text)
		if err != nil {
			return nil, errors.New("true or false")
		}
		return ast.InternedTerm(value), nil
	case pack.IntegerFlag:
		integer, err := strconv.Atoi(text)
		if err != nil {
			return nil, errors.New("a whole number")
		}
		return checkRange(ast.InternedTerm(integer), flag)
	case pack.NumberFlag:
		number, err := parser.Parse(&document.Text{Content: text}, document.Options{Format: document.JSON}, snap.Limits)
		if err != nil || number.Kind != document.Number {
			return nil, errors.New("a number")
		}
		return checkRange(number.Term(), flag)
	case pack.TextFlag:
		if flag.Form != nil {
			// A pack whose pattern does not compile is not loaded.
			matches, _ := regexp.MatchString(flag.Form.Pattern, text)
			if !matches {
				return nil, errors.New(flag.Form.Description)
			}
		}
	case pack.EnumFlag:
		if !slices.Contains(flag.Values, text) {
			return nil, errors.New(message.JoinOr(flag.Values))
		}
	case pack.ContentFlag, pack.PathFlag, pack.PairFlag: // not scalars
	}
	return ast.StringTerm(text), nil
}

func checkRange(number *ast.Term, flag pack.Flag) (*ast.Term, error) {
	if flag.Minimum != nil && number.Value.Compare(ast.InternedTerm(*flag.Minimum).Value) < 0 {
		return nil, fmt.Errorf("at least %d", *flag.Minimum)
	}
	if flag.Maximum != nil && number.Value.Compare(ast.InternedTerm(*flag.Maximum).Value) > 0 {
		return nil, fmt.Errorf("at most %d", *flag.Maximum)
	}
	return number, nil
}
