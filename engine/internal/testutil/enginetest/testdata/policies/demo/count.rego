package demo.do.count

before := workspace.read("count.json").value

refusal := {"error": "FULL", "message": "the count is at its limit"} if before >= 100

effects := [{"op": "write", "path": "count.json", "json": before + 1}]

answer := {"before": before}
