package pack

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A data path is a dotted path under data, without the "data." prefix, such as "lib.finding.at".

// formatDataPath returns the constant prefix of ref, without its root document.
func formatDataPath(ref ast.Ref) string {
	var names []string
	for _, segment := range ref[1:] {
		name, ok := segment.Value.(ast.String)
		if !ok {
			break
		}
		names = append(names, string(name))
	}
	return strings.Join(names, ".")
}

func getPackageName(module *ast.Module) string { return formatDataPath(module.Package.Path) }

// getRuleName returns the first segment of a rule's head.
func getRuleName(rule *ast.Rule) string { return rule.Head.Ref()[0].String() }

// isWithin reports whether dataPath is ancestor or is below it.
func isWithin(dataPath, ancestor string) bool {
	rest, hasPrefix := strings.CutPrefix(dataPath, ancestor)
	return hasPrefix && (rest == "" || rest[0] == '.')
}

func pathsOverlap(a, b string) bool { return isWithin(a, b) || isWithin(b, a) }

// walkDataRefs calls visit for each reference under data in a module's imports and rules.
func walkDataRefs(module *ast.Module, visit func(ast.Ref)) {
	visitRef := func(ref ast.Ref) bool {
		if ref[0].Equal(ast.DefaultRootDocument) {
			visit(ref)
		}
		return false
	}
	for _, imported := range module.Imports {
		ast.WalkRefs(imported, visitRef)
	}
	for _, rule := range module.Rules {
		ast.WalkRefs(rule, visitRef)
	}
}

// listReferencedPaths returns the sorted, distinct data paths that modules refer to.
func listReferencedPaths(modules []*ast.Module) (dataPaths []string) {
	for _, module := range modules {
		walkDataRefs(module, func(ref ast.Ref) { dataPaths = append(dataPaths, formatDataPath(ref)) })
	}
	slices.Sort(dataPaths)
	return slices.Compact(dataPaths)
}
