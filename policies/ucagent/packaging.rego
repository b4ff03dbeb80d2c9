package ucagent.packaging

import data.lib.finding
import data.ucagent.lib.distribution
import data.ucagent.lib.project
import data.ucagent.lib.setuptools

# METADATA
# title: Every resource file is shipped in the wheel
# description: >-
#   Neither `package-data` nor, with `include-package-data`, `MANIFEST.in` matches the file, or `exclude-package-data`
#   excludes it from each package that matched it. In `package-data`, no wildcard matches a name that starts with a dot.
#   The `packaging` rules are skipped for a build backend other than setuptools, and with `setup.py`, `setup.cfg` or
#   `setuptools-scm`.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: python-packaging
#   fix: Match it in [tool.setuptools.package-data]. A dot file needs a pattern of its own, such as "templates/**/.*".
findings["resource-not-shipped"] contains _build_finding(name, message) if {
	some name in (_resources - _shipped)
	_is_manifest_in_readable
	distribution.collect_aliases(name) & _shipped == set()
	message := _format_omission_reason(name)
}

# METADATA
# title: A resource file is listed as package data
# description: The file is shipped only because `MANIFEST.in` selects it.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Match it in [tool.setuptools.package-data] too.
findings["package-data"] contains _build_finding(name, "this resource is shipped only through MANIFEST.in") if {
	some name in (_shipped - _package_data)
}

# METADATA
# scope: document
# title: The source distribution contains the manifest
# description: "`MANIFEST.in` is absent, or does not select `ucagent-plugin.toml`."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Write "include ucagent-plugin.toml" in MANIFEST.in.
findings["sdist-manifest"] contains finding.in_file(project.manifest_path, message) if {
	setuptools.is_predictable
	project.has_file("ucagent-plugin.toml")
	not setuptools.manifest_in
	message := "there is no MANIFEST.in, so the sdist would lack ucagent-plugin.toml"
}

findings["sdist-manifest"] contains finding.in_file(setuptools.manifest_in.path, message) if {
	"ucagent-plugin.toml" in _unselected
	project.has_file("ucagent-plugin.toml")
	message := "MANIFEST.in does not select ucagent-plugin.toml"
}

# METADATA
# title: MANIFEST.in selects every resource file
# description: "`MANIFEST.in` exists, and does not select the file."
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Add a graft or recursive-include line for it.
findings["sdist-resources"] contains _build_finding(name, "MANIFEST.in does not select this resource") if {
	some name in (_resources & _unselected)
}

# METADATA
# title: MANIFEST.in selects the tests
# description: "`MANIFEST.in` exists, and does not select a Python file under `tests`."
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Write "recursive-include tests *.py".
findings["sdist-tests"] contains finding.in_file(setuptools.manifest_in.path, message) if {
	names := _unselected & distribution.python_test_files
	count(names) > 0
	message := $"MANIFEST.in does not select {distribution.format_names(names)}"
}

_resources := {name | some name in distribution.resources; not endswith(name, ".py")} if setuptools.is_predictable

_expected_files := (_resources | distribution.python_test_files) | {"ucagent-plugin.toml"}

_selected := setuptools.select_by_manifest(_expected_files)

_unselected := _expected_files - _selected if setuptools.manifest_in.value

_package_data_matches := setuptools.match_package_data({alias |
	some name in _resources
	some alias in distribution.collect_aliases(name)
})

_manifest_matches := setuptools.group_by_package(_resources & _selected)

_package_data := setuptools.apply_exclusions(_package_data_matches)

_shipped := _package_data | setuptools.apply_exclusions(_manifest_matches)

_matched_files contains name if {
	some by_package in [_package_data_matches, _manifest_matches]
	some names in by_package
	some name in names
}

_is_manifest_in_readable if not setuptools.manifest_in.error

_format_omission_reason(name) := "exclude-package-data takes this resource out of the wheel" if {
	name in _matched_files
} else := "the wheel would lack this resource: package-data does not match it, and its wildcards skip dot names" if {
	contains(name, "/.")
} else := "the wheel would lack this resource: package-data does not match it"

_build_finding(name, message) := finding.in_file(filepath.join(distribution.directory, name), message)
