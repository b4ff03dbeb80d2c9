# Takes the published examples to the point at which the project can be finalized.
set -eu
example() { evaluate schema "mathmod.$1" --example; }
act() { evaluate do "mathmod.$@" > setup/answer.json || { cat setup/answer.json >&2; return 1; }; }
edited() { example "$1" | python3 -c "import json, sys; it = json.load(sys.stdin); $2; print(json.dumps(it))"; }

mkdir -p input release submission .mathmod/routes .mathmod/work
cat > input/problem.txt <<END
Question 1. Forecast the ferry's passengers on days 6 and 7.
Question 2. A crossing carries 60 passengers, and at most 9 run in a day. Choose the fewest crossings.
END
printf 'day,passengers (persons)\n1,310\n2,334\n3,352\n4,381\n5,403\n' > input/passengers.csv
example project > project.yaml
for name in problem_card constraint_registry question_graph problem_signature ambiguity_registry assumption_ledger result_contract; do
	example "$(echo $name | tr _ -)" > .mathmod/$name.yaml
done
for name in input_manifest data_card probes claim_registry; do
	example "$(echo $name | tr _ -)" > .mathmod/$name.json
done
echo https://example.org/notes > .mathmod/external_anchor.md
example route > .mathmod/routes/Q2.json
edited route 'it["candidates"][1:] = []; it["candidates"][0].update(method_id="grey-model", routing_evidence_ids=["grey-model.core"], probe_evidence_ids=[])' > .mathmod/routes/Q1.json
echo 'No AI was used.' > submission/ai_usage.txt
python3 setup/paper.py

act plan
act protocol-init
example run-spec | act compute --spec -
act compute --spec setup/crossings.json
act freeze
edited review-matrix 'del it["paper_sha256"]' | act put --path .mathmod/review_matrix.json --from -
act put --path .mathmod/independent_acceptance.json --from setup/acceptance.json
act package
for task in Q1:ANALYST:anchor Q2:ANALYST:anchor Q1:ANALYST:strategy Q2:ANALYST:strategy Q2:PROBER:diagnostic_probe Q2:ANALYST:reconsider \
	Q1:COMPUTER:compute Q2:COMPUTER:compute Q1:WRITER:write Q2:WRITER:write Q1:ATTACKER:attack Q2:ATTACKER:attack Q1:ACCEPTOR:accept Q2:ACCEPTOR:accept; do
	case $task in Q1*) run=forecast ;; *) run=crossings ;; esac
	act claim --task-id $task --worker w
	printf '{"summary": "done", "probe_ids": ["P1"], "run_ids": ["%s"]}' $run | act complete --task-id $task --worker w --result-json -
done
