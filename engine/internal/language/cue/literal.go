package cue

import (
	"strings"

	"cuelang.org/go/cue"
	cueast "cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/text/unicode/norm"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// unify puts data on the left, because the result takes that side's parent, and CUE panics on a parent with "..." that
// remains from an earlier evaluation.
func (s *Schemas) unify(schema cue.Value, data cueast.Expr) cue.Value {
	return s.context().BuildExpr(data).Unify(schema)
}

// lookUpPatternSchema returns the schema that pattern constraints apply to key.
func (s *Schemas) lookUpPatternSchema(schema cue.Value, key string) cue.Value {
	placeholder := cueast.NewStruct(cueast.NewString(key), cueast.NewIdent("_"))
	return s.unify(schema, placeholder).LookupPath(cue.MakePath(cue.Str(key)))
}

// expandListSchema returns schema unified with a list of length unconstrained items.
func (s *Schemas) expandListSchema(schema cue.Value, length int) cue.Value {
	placeholder := &cueast.ListLit{}
	for range length {
		placeholder.Elts = append(placeholder.Elts, cueast.NewIdent("_"))
	}
	return s.unify(schema, placeholder)
}

func buildLiteral(value ast.Value) cueast.Expr {
	switch value := value.(type) {
	case ast.String:
		return cueast.NewString(string(value))
	case ast.Boolean:
		return cueast.NewBool(bool(value))
	case ast.Number:
		return buildNumberLiteral(value)
	case ast.Object:
		return buildMappingLiteral(value)
	case terms.Collection:
		items := &cueast.ListLit{}
		value.Foreach(func(item *ast.Term) { items.Elts = append(items.Elts, buildLiteral(item.Value)) })
		return items
	default:
		return cueast.NewNull()
	}
}

// buildMappingLiteral keeps keys distinct that differ only in Unicode normalization. CUE normalizes keys to NFC, and
// would merge them.
func buildMappingLiteral(mapping ast.Object) cueast.Expr {
	const invisibleJoiner = "\u034f"
	fields, usedNames := &cueast.StructLit{}, map[string]bool{}
	mapping.Foreach(func(key, member *ast.Term) {
		name := terms.KeyText(key)
		if !norm.NFC.IsNormalString(name) {
			for name = norm.NFC.String(name); usedNames[name] || mapping.Get(ast.StringTerm(name)) != nil; {
				name += invisibleJoiner
			}
			usedNames[name] = true
		}
		fields.Elts = append(fields.Elts, &cueast.Field{Label: cueast.NewString(name), Value: buildLiteral(member.Value)})
	})
	return fields
}

func buildNumberLiteral(number ast.Number) cueast.Expr {
	if unsigned, negative := strings.CutPrefix(string(number), "-"); negative {
		return &cueast.UnaryExpr{Op: token.SUB, X: buildNumberLiteral(ast.Number(unsigned))}
	}
	if kindOf(number) == cue.FloatKind {
		return cueast.NewLit(token.FLOAT, string(number))
	}
	return cueast.NewLit(token.INT, string(number))
}

func kindOf(value ast.Value) cue.Kind {
	switch value := value.(type) {
	case ast.String:
		return cue.StringKind
	case ast.Boolean:
		return cue.BoolKind
	case ast.Number:
		if strings.ContainsAny(string(value), ".eE") {
			return cue.FloatKind
		}
		return cue.IntKind
	case ast.Object:
		return cue.StructKind
	case terms.Collection:
		return cue.ListKind
	default:
		return cue.NullKind
	}
}
