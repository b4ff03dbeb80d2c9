package shell

import (
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/rulegate/evaluate/library"
)

func TestProgramIndexMatchesFullParse(t *testing.T) {
	source, err := fs.ReadFile(library.FS, programTablePath)
	if err != nil {
		t.Fatal(err)
	}
	var table map[string]*programSpec
	if err := yaml.Unmarshal(source, &table); err != nil {
		t.Fatal(err)
	}
	nameCount := 0
	for key, expected := range table {
		for name := range strings.SplitSeq(key, ", ") {
			nameCount++
			analyzer := NewAnalyzer(Environment{}, "/p")
			actual := analyzer.lookupSpec(name)
			if analyzer.Err != nil || !reflect.DeepEqual(actual, expected) {
				t.Errorf("%s is %+v (%v), expected %+v", name, actual, analyzer.Err, expected)
			}
		}
		assertValidSpec(t, key, expected)
	}
	if nameCount != len(loadProgramIndex().specs) {
		t.Errorf("the table has %d names, and the index %d", nameCount, len(loadProgramIndex().specs))
	}
}

func assertValidSpec(t *testing.T, key string, spec *programSpec) {
	t.Helper()
	if !slices.Contains([]string{"", "single-dash", "bundled"}, spec.Style) {
		t.Errorf("%s has the style %q", key, spec.Style)
	}
	for _, change := range spec.Changes {
		hasSelector := change.Operands == "words" || operandSelectors[change.Operands] != nil
		if !hasSelector || !slices.Contains([]Op{Write, Remove, Mkdir, MaybeWrite}, change.Op) {
			t.Errorf("%s has the change %+v", key, change)
		}
		for option := range strings.FieldsSeq(change.Options + " " + change.DirOptions) {
			if !slices.Contains(strings.Fields(spec.ValueOptions), option) {
				t.Errorf("%s uses the value of %s, which is not in values", key, option)
			}
		}
	}
}
