package engine

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

func TestJSONSchemaAgreesWithCUE(t *testing.T) {
	builtIn := must(New(Options{}))
	catalog := builtIn.policies.Catalog
	for _, declared := range catalog.Documents() {
		compiler := jsonschema.NewCompiler()
		schema := must(jsonschema.UnmarshalJSON(bytes.NewReader(must(builtIn.Schema(declared.Name)))))
		if err := compiler.AddResource("schema.json", schema); err != nil {
			t.Fatal(err)
		}
		validator := must(compiler.Compile("schema.json"))
		options := document.Options{Format: parser.DetectFormat(declared.Example)}
		root := must(parser.Parse(document.Decode(must(builtIn.Example(declared.Name))), options, limits.Default()))
		example := must(ast.JSON(root.Term().Value))
		if err := validator.Validate(example); err != nil {
			t.Errorf("%s: %v", declared.Name, err)
		}
		rejectedCount := 0
		for _, mutation := range generateMutations(example) {
			value := ast.MustInterfaceToValue(mutation)
			violations := must(catalog.Schemas.Validate(declared.SchemaName(), value, nil))
			rejectedCount += min(len(violations), 1)
			err := validator.Validate(mutation)
			if (err == nil) != (len(violations) == 0) {
				t.Errorf("%s: CUE finds %v, and the validator %v, in %s",
					declared.Name, violations, err, value)
				break
			}
		}
		if rejectedCount == 0 {
			t.Errorf("%s: no mutation is rejected", declared.Name)
		}
	}
}

// generateMutations returns copies of a value with one part of each replaced, removed or added. A copy of a list has one item.
func generateMutations(value any) []any {
	mutations := []any{nil, " ", -1}
	switch value := value.(type) {
	case []any:
		mutations = append(mutations, []any{})
		for _, item := range value {
			for _, mutated := range generateMutations(item) {
				mutations = append(mutations, []any{mutated})
			}
		}
	case map[string]any:
		copyWithMember := func(key string, member any) map[string]any {
			copied := maps.Clone(value)
			copied[key] = member
			return copied
		}
		mutations = append(mutations, copyWithMember("other", true))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			without := maps.Clone(value)
			delete(without, key)
			mutations = append(mutations, without)
			for _, mutated := range generateMutations(value[key]) {
				mutations = append(mutations, copyWithMember(key, mutated))
			}
		}
	}
	return mutations
}
