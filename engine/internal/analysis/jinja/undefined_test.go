package jinja_test

import "testing"

// Baselines store hashes of these messages, so they must not change with gonja's wording.
func TestErrorMessagesAreStable(t *testing.T) {
	const prefix = "invalid call to filter '(value)': "
	for source, expected := range map[string]string{
		"{{ X.upper() }}": `"X" on line 1 has no value`,
		"{% for i in LIST %}\n{% set a = X %}{% endfor %}": `"X" on line 2 has no value`,
		"{{ MAP.other }}": prefix + "Unable to evaluate MAP.other: attribute 'other' not found on line 1",
		"{{ LIST[9] }}":   prefix + "unable to evaluate LIST[9]: item '9' not found on line 1",
	} {
		if _, err := renderSample(t.Context(), source); err == nil || err.Error() != expected {
			t.Errorf("Render(%q) error = %v; expected %s", source, err, expected)
		}
	}
}

func TestUndefinedValueIsNeverRendered(t *testing.T) {
	for _, source := range []string{
		"{{ {'a': X} }}",
		"{{ X | items }}",
		"{{ [] | first }}",
		"{{ [[] | first] }}",
		"{{ [MAP] | map(attribute='other') | list }}",
		"{% for i in LIST %}{{ loop.previtem }}{% endfor %}",
		"{% macro m(a) %}{{ [a] }}{% endmacro %}{{ m() }}",
	} {
		assertRenderError(t, source, "")
	}
}

func TestUndefinedValueCanBeTestedAndReplaced(t *testing.T) {
	assertRenders(t, "{{ MAP.other is undefined }} {{ [] | first | default(1) }} {{ X.a | d(2) }}", "True 1 2")
}

func TestNullIsNone(t *testing.T) {
	assertRenders(t, "{{ NIL is defined }} {{ NIL == None }} {{ NIL | tojson }} {{ [NIL] }}", "True True null [None]")
	assertRenderError(t, "{{ NIL + 1 }}", "+ cannot be used on these values")
}
