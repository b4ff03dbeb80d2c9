# METADATA
# description: Maps each registered name to the files that register it, for the duplicate-name rules.
package skills.facts

import data.skills.lib.identity

shared[registration] contains input.subject.file if some registration in identity.registrations
