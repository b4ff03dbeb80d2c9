# METADATA
# description: Detects file and directory names that reveal revision history.
package mathmod.lib.file_names

has_version_marker(name) if regex.match(`(?i)最终版|修改版|副本|final[_ -]?final|(^|[_ .-])v\d+($|[_ .-])`, name)

is_changelog(name) if regex.match(`(?i)^(changelog|修改记录|修订记录)`, name)
