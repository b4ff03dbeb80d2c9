package testgen.do.prepare_shard_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_prepare_envelope(flags, files) := call.read_json(result, result.answer.generated[0].envelope_path) if {
	result := call.run_action("prepare-shard", flags, files)
}

_start_run(sources) := call.run_action("init", {}, call.run_action("scan", {}, sources).files).files

_from_claim := {"from-claim": fx.batch}

_gaps := fx.put($"{fx.run_result}/coverage/tax.py/functions", {"rate": {"missed_lines": [3]}, "zero": {}})

test_refusals if call.assert_actions("prepare-shard", [
	[{"file": "tax.py", "output": "a.json"}, fx.build_files([]), call.refusal("outside-boundary")],
	[{"file": "tax.py", "output": fx.baseline}, fx.build_files([]), call.refusal("outside-boundary")],
	[{"file": "vat.py"}, fx.build_files([]), call.refusal("unknown-file")],
	[_from_claim, call.unsettled_run([fx.remove(fx.batch)]), call.refusal("no-batch")],
	[_from_claim, call.unsettled_run([fx.put(fx.batch, "{")]), call.refusal("no-batch")],
	[_from_claim, fx.build_files([fx.remove("tax.py")]), call.refusal("stale-batch")],
	[_from_claim, call.unsettled_run([fx.put($"{fx.entry}/claimed_at", call.now)]), call.refusal("stale-batch")],
	[_from_claim, call.unsettled_run([fx.remove("tax.py")]), call.refusal("source-drift")],
	[_from_claim, fx.build_files([fx.put($"{fx.batch}/files", [])]), {"generated": []}],
])

test_from_a_claim if {
	claimed := fx.update(fx.entry, {"claim_round": 3, "claimed_at": "2026-03-02T17:00:00+08:00"})
	envelope := _prepare_envelope({"from-claim": fx.batch, "blind": true}, call.unsettled_run([claimed, _gaps]))
	call.has_fields(envelope, {
		"shard_slug": "tax_py", "round": 3, "scope_sources": ["tax.py"], "blind_mode": false, "oracle_quality": null,
		"budgets": {"max_iterations": 5, "max_fix_attempts_per_case": 2},
		"gaps": {"rate": {"missed_lines": [3], "missed_branches": []}},
	})
	envelope.existing_cases.zero == [{"id": "f1", "dimension": "functional", "status": "passed", "failure_reason": null}]
}

test_tolerates_missing_or_invalid_artifacts if {
	every row in [
		[{}, [fx.remove(fx.state), fx.remove(fx.run_result)]],
		[{}, [fx.put(fx.state, "{"), fx.put(fx.run_result, "[]")]],
		[{"blind": true, "round": 2}, [fx.put($"{fx.shard}/functions/rate", []), _gaps]],
	] {
		call.has_fields(
			_prepare_envelope(object.union(call.tax_flags, row[0]), fx.build_files(row[1])),
			{"existing_cases": {}, "gaps": {}},
		)
	}
}

test_sighted_snippets_include_context_lines if {
	blank := concat("", ["\n" | some _ in numbers.range(1, 30)])
	files := _start_run({"a.py": $"{blank}def f(): return '%d'{blank}def g(): return 1\ndef stub(): ..."})
	snippets := _prepare_envelope({"file": "a.py", "output": "test/task.json"}, files).source_snippets
	{key: [snippet.start, snippet.end, snippet.mode] | some key, snippet in snippets} == {
		"f": [11, 51, "sighted"],
		"g": [41, 62, "sighted"],
	}
	array.slice(split(snippets.f.text, "\n"), 19, 21) == ["   30  ", "   31  def f(): return '%d'"]
}

test_blind_snippets_show_no_body if {
	every docstring, quality in {
		"RETURNS x": "high", "when.": "high", "不抛出": "high",
		"Ranges, yields": "medium", "十个字十个字十个字十": "low", "": "low",
	} {
		files := _start_run({"a.py": $"@cache\ndef f(x):\n    ''' {docstring}\n    '''\n    return secret\n"})
		envelope := _prepare_envelope({"file": "a.py", "blind": true}, files)
		[envelope.blind_mode, envelope.oracle_quality.f] == [true, quality]
		envelope.source_snippets.f == {
			"start": 2, "end": 2, "docstring": docstring, "text": trim_space($"f(x)\n\n{docstring}"),
			"mode": object.get({"high": "blind"}, quality, "narrowed"),
		}
		not contains(json.marshal(envelope), "secret")
	}
}

test_commands_quote_paths if {
	envelope := _prepare_envelope(
		{"file": "-it's $x.py", "repo-root": "my app"},
		_start_run({"-it's $x.py": "def f(): return 1"}),
	)
	quoted := shell.join(["-it's $x.py"])
	envelope.commands.sighted == $"evaluate do testgen.prepare-shard --file {quoted} --round 3 --repo-root 'my app'"
	contains(envelope.command, $" --scope-sources {quoted} ")
}
