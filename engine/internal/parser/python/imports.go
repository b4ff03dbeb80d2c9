package python

import "strings"

// recordImports maps each name that an import statement binds to the dotted name that it imports. Scopes are ignored.
func (b *summaryBuilder) recordImports(statement int32) {
	qualifier := ""
	for part := range b.parts(statement) {
		name := b.importedName(part)
		switch {
		case b.kind(statement) == "import_from_statement" && qualifier == "":
			qualifier = strings.TrimSuffix(name, ".") + "."
		case b.kind(part) == "aliased_import":
			b.imports[b.text(b.lastPart(part))] = qualifier + name
		case qualifier != "":
			b.imports[name] = qualifier + name
		}
	}
}

// qualifyCalls returns calls with each first component that is a key of imports replaced by its value.
func qualifyCalls(calls []string, imports map[string]string) []string {
	qualified := make([]string, len(calls))
	for i, call := range calls {
		first, _, _ := strings.Cut(call, ".")
		qualified[i] = call
		imported, isImported := imports[first]
		if isImported {
			qualified[i] = imported + call[len(first):]
		}
	}
	return qualified
}
