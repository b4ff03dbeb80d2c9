package pack

import "github.com/rulegate/evaluate/engine/internal/policy/verdict"

// CoreName is the name of the pack that has the engine's own rules.
const CoreName = verdict.PackName

// EvaluateCoreRule compiles one package of the core pack, and decodes the value of its rule for input into result.
func (c *Catalog) EvaluateCoreRule(packageName, rule string, input, result any) error {
	program, err := c.Compile(CoreName + "." + packageName)
	if err != nil {
		return err
	}
	return verdict.EvaluateRule(program, packageName+"."+rule, input, result)
}
