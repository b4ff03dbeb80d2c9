package pack

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// DefinesRuns reports whether an action has a runs rule, without which it cannot start a program.
func (c *Catalog) DefinesRuns(pack *Pack, action string) (bool, error) {
	runsPath := pack.Package(string(Do), action, "runs")
	files, err := c.findFiles(runsPath)
	if err != nil {
		return false, err
	}
	for _, file := range files {
		module, err := c.parseModule(file)
		if err != nil {
			return false, err
		}
		for _, rule := range module.Rules {
			if pathsOverlap(runsPath, formatRulePath(file.packageName, rule)) {
				return true, nil
			}
		}
	}
	return false, nil
}

// formatRulePath returns the dotted path of rule under data, up to the first variable in its head.
func formatRulePath(packageName string, rule *ast.Rule) string {
	head := rule.Head.Ref()
	elements := []string{packageName, head[0].String()}
	for _, term := range head[1:] {
		key, isString := term.Value.(ast.String)
		if !isString {
			break
		}
		elements = append(elements, string(key))
	}
	return strings.Join(elements, ".")
}
