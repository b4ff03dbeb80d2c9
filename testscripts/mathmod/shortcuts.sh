# Helper functions for shortcuts.yaml. Each shortcut runs in a copy of the released project.
set -eu
tools=$1
forge() { python3 "$tools/forge.py" "$@"; }
act() { evaluate do "mathmod.$@"; }

# swap FILE OLD NEW
swap() {
	python3 - "$@" <<-END
		import sys, pathlib
		file, old, new = pathlib.Path(sys.argv[1]), *sys.argv[2:]
		assert old in file.read_text(), old
		file.write_text(file.read_text().replace(old, new))
	END
}

# These keep the later records consistent, so that the shortcut is the only violation.
recompute() { act compute --stale; act freeze; act package; }
rebind() { act put --path .mathmod/independent_acceptance.json --from drafts/acceptance.json; }
contract() { act put --path .mathmod/result_contract.yaml --from drafts/contract.yaml; rebind; }
typeset_paper() { cp drafts/text.md .mathmod/work/paper.md; python3 -B tools/typeset.py; }
rewrite() { swap drafts/text.md "$1" "$2"; typeset_paper; act put --path .mathmod/review_matrix.json --from drafts/matrix.json; }
validator() { printf '%s\n' 'import json, sys' 'request = json.load(sys.stdin)' "$1" > acceptance/validator.py; rebind; }
claim() { forge edit claim_registry.json "it['claims'].append(dict(id='X1', question='Q1', text='added', $1))"; }
