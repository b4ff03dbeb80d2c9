package pack

import (
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// listSubjectKeys returns every key that a subject could have:
// those of the object literals in modules and in the modules that build the subjects.
func (c *Catalog) listSubjectKeys(pack *Pack, modules []*ast.Module) ([]string, error) {
	keys := []string{"path", "kind"}
	subjectModules, _, err := c.loadDependencies(pack.Base().Package(SubjectsRule[0]))
	for _, module := range slices.Concat(subjectModules, modules) {
		ast.WalkTerms(module, func(term *ast.Term) bool {
			if object, ok := term.Value.(ast.Object); ok {
				for _, key := range object.Keys() {
					if text, ok := key.Value.(ast.String); ok {
						keys = append(keys, string(text))
					}
				}
			}
			return false
		})
	}
	return keys, err
}

// checkInputRef checks the segments of a reference under input. A flag must be declared.
// Any other field may come from gate.findings or "with", so only a likely typo is an error.
func checkInputRef(pack *Pack, packageName string, segments, subjectKeys []string) error {
	for _, verb := range verbs {
		for name, command := range pack.Commands(verb) {
			if packageName == pack.Package(string(verb), name) && segments[0] == "flags" && len(segments) > 1 {
				var flags []string
				for _, flag := range slices.Sorted(maps.Keys(command.Flags)) {
					flags = append(flags, ToIdentifier(flag))
				}
				return requireKnownNames("flag", segments[1:2], flags)
			}
		}
	}
	prefix, name := "input.", segments[0]
	fields := []string{"subject", "subjects", "reference", "candidates", "flags", "facts", "item"}
	if name == "subject" && len(segments) > 1 {
		prefix, name, fields = "input.subject.", segments[1], subjectKeys
	}
	index := slices.IndexFunc(fields, func(field string) bool { return isTypo(name, field) })
	if index < 0 || slices.Contains(fields, name) || slices.Contains(subjectKeys, name) {
		return nil
	}
	return fmt.Errorf("%s%s is not defined; did you mean %[1]s%[3]s?", prefix, name, fields[index])
}

// checkCommandRuleNames rejects a misspelt optional rule of a command, which the engine would treat as undefined.
func checkCommandRuleNames(pack *Pack, module *ast.Module, modules []*ast.Module) error {
	packageName := getPackageName(module)
	if !slices.ContainsFunc(verbs, func(verb Verb) bool { return isWithin(packageName, pack.Package(string(verb))) }) {
		return nil
	}
	for _, expected := range []string{"refusal", "failed", "effects"} {
		index := slices.IndexFunc(module.Rules, func(rule *ast.Rule) bool {
			return len(rule.Head.Args) == 0 && isTypo(getRuleName(rule), expected)
		})
		definesExpected := func(other *ast.Module) bool {
			return other.Package.Equal(module.Package) && len(other.RuleSet(ast.Var(expected))) > 0
		}
		if index >= 0 && !slices.ContainsFunc(modules, definesExpected) {
			rule := module.Rules[index]
			return rego.Errorf(rule.Location, "nothing asks for %q; did you mean %q?", getRuleName(rule), expected)
		}
	}
	return nil
}

// isTypo reports whether name is expected with two adjacent letters swapped, or with one inner letter omitted.
func isTypo(name, expected string) bool {
	if name == expected {
		return false
	}
	for i := 1; i < len(expected); i++ {
		isOmission := i < len(expected)-1 && name == expected[:i]+expected[i+1:]
		isSwap := name == expected[:i-1]+expected[i:i+1]+expected[i-1:i]+expected[i+1:]
		if isOmission || isSwap {
			return true
		}
	}
	return false
}
