# METADATA
# description: >-
#   A hash of all files that a reviewer reads. It excludes the execution state, because running tasks may finish during
#   the review.
package mathmod.lib.review_snapshot

import data.mathmod.lib.documents
import data.mathmod.lib.tracked_files
import data.mathmod.lib.values

current_digest := values.hash_value(object.remove(tracked_files.hashes, excluded_paths)) if {
	excluded_paths := [documents.file_path("reviews"), documents.file_path("execution_state")]
}
