# METADATA
# description: Requests to redo earlier work.
package mathmod.lib.work_requests

import data.mathmod.lib.documents
import data.mathmod.lib.errors

refusal := errors.refuse_corrupt_state(documents.load_error("work_requests"))

requests := [request | some request in documents.read_valid("work_requests").value.requests]

open_requests := [request | some request in requests; request.status == "open"]
