package pep508

import "testing"

func TestSatisfies(t *testing.T) {
	for _, c := range []struct {
		version, specifiers string
		expected            bool
	}{
		{"1.4", "", true},
		{"unknown", "", true},
		{"unknown", ">=1", false},
		{"Unknown", "===unknown", true},
		{"1.10", ">=1.9,<2", true},
		{"2.0", ">=1.9,<2", false},
		{"2.0rc1", "<2", false},
		{"1.0.post1", ">1", false},
		{"26.9.2.dev14", ">=26.9", true},
		{"26.9.2.dev14", ">=26.9.2", false},
		{"26.9.2.dev14", ">=26.9.2.dev9", true},
		{"1.4.0+cpu", "==1.4", true},
		{"1.4+cpu", "==1.4+gpu", false},
		{"1.4", "!=1.4.0", false},
		{"2", "==2.0.0.*", true},
		{"2.10", "==2.1.*", false},
		{"2.1.3", "!=2.1.*", false},
		{"1!2.1", "==2.*", false},
		{"1.9", "~=1.4", true},
		{"1.5", "~=1.4.0", false},
		{"1.3", "~=1.4", false},
		{"1.4.9", "~=1.4.5a4", true},
	} {
		clauses, valid := ParseSpecifiers(c.specifiers)
		actual := Satisfies(c.version, clauses)
		if !valid || actual != c.expected {
			t.Errorf("%s in %q: got %v (valid: %v), expected %v", c.version, c.specifiers, actual, valid, c.expected)
		}
	}
}

func TestMarkerEvaluation(t *testing.T) {
	environment := map[string]string{
		"python_version": "3.11", "python_full_version": "3.11.2+", "os_name": "posix", "sys_platform": "linux",
		"platform_python_implementation": "CPython",
	}
	for marker, expected := range map[string]bool{
		`python_version > "3.9"`:                               true,
		`"3.9">=python_version`:                                false,
		`python_full_version ~= '3.11.0'`:                      true,
		`os.name == "posix"`:                                   true,
		`python_implementation != "CPython"`:                   false,
		`extra == "test"`:                                      false,
		`sys_platform in "linux or (darwin)"`:                  true,
		`"lin" not  in sys_platform`:                           false,
		`os_name > "nt" and os_name <= "posix"`:                true,
		`os_name < "nt" or os_name >= "z"`:                     false,
		`os_name ~= "posix"`:                                   false,
		`os_name=="posix" or os_name=="nt" and extra=="x"`:     true,
		`((os_name=="posix") or os_name=="nt") and extra=="x"`: false,
	} {
		parsed, valid := Parse("a; " + marker)
		actual := parsed.Applies(environment)
		if !valid || actual != expected {
			t.Errorf("%s: got %v (valid: %v), expected %v", marker, actual, valid, expected)
		}
	}
	if !(Requirement{}).Applies(nil) {
		t.Error("a requirement with no marker does not apply")
	}
}
