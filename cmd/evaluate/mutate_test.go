package main

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rulegate/evaluate/engine"
)

var (
	allMutants = flag.Bool("mutants", false,
		"run every mutant instead of a sample; with -update, rewrite testscripts/tolerated")
	loadSharedEngine = sync.OnceValues(func() (*engine.Engine, error) { return engine.New(engine.Options{}) })
	// internalErrorPattern matches output that indicates a bug in a policy or in the engine.
	internalErrorPattern = regexp.MustCompile(`.{0,200}(core/rule/error|undefined(>|\\u003e)|%!|internal error).{0,200}`)
)

// mutantSampleSize is how many of one document's mutants are tried without -mutants.
const mutantSampleSize = 6

// runMutants implements "mutate LIST GLOB CALL...". It applies one mutation at a time to each document that matches
// GLOB, and runs each CALL: "check", or a decision or an action with its flags, as in 'mathmod.compute spec=run.json'.
// No call may have an internal error, and one must detect the mutation, unless testscripts/tolerated/LIST.txt lists it.
func runMutants(ts *testscript.TestScript, _ bool, args []string) {
	eng, err := loadSharedEngine()
	ts.Check(err)
	names, err := doublestar.Glob(os.DirFS(ts.MkAbs(".")), args[1], doublestar.WithFilesOnly())
	if err != nil || len(names) == 0 {
		ts.Fatalf("no file matches %s: %v", args[1], err)
	}
	slices.Sort(names)
	run := mutationRun{ts: ts, engine: eng, calls: args[2:], survivors: survivors{}}
	for _, name := range names {
		run.mutateDocument(name)
	}
	list := filepath.Join(repository, "testscripts", "tolerated", args[0]+".txt")
	if *update && *allMutants {
		ts.Check(os.WriteFile(list, []byte(run.survivors.String()), 0o600))
	}
	text, err := os.ReadFile(list)
	ts.Check(err)
	reviewed := parseSurvivors(string(text))
	for field, kinds := range run.survivors {
		for _, kind := range kinds {
			if !reviewed.isInsideUntypedField(field) && !slices.Contains(reviewed[field], kind) {
				run.failures = append(run.failures, fmt.Sprintf("%s: %s: no call detects the mutation", field, kind))
			}
		}
	}
	if len(run.failures) > 0 {
		ts.Fatalf("%s", strings.Join(run.failures, "\n"))
	}
}

type mutationRun struct {
	ts        *testscript.TestScript
	engine    *engine.Engine
	calls     []string
	survivors survivors
	failures  []string
}

func (r *mutationRun) mutateDocument(name string) {
	original := r.ts.ReadFile(name)
	write := func(content []byte) { r.ts.Check(os.WriteFile(r.ts.MkAbs(name), content, 0o600)) }
	defer write([]byte(original))
	value, encode, err := decodeDocument(name, original)
	r.ts.Check(err)
	applyMutant := func(m mutant) []string {
		content, err := encode(m.value)
		r.ts.Check(err)
		write(content)
		return r.collectDetections(fmt.Sprintf("%s %s: %s", name, m.field, m.kind))
	}
	before := applyMutant(mutant{value: value}) // re-encoding alone changes the hash of the file
	mutants := slices.DeleteFunc(generateMutants(value), func(m mutant) bool {
		return path.Ext(name) == ".toml" && (m.kind == "null" || m.field == "") // TOML cannot represent these
	})
	for _, m := range mutants {
		field := name + " " + m.field
		if !*allMutants && int(crc32.ChecksumIEEE([]byte(field+m.kind)))%len(mutants) >= mutantSampleSize {
			continue
		}
		isNew := func(detection string) bool { return !slices.Contains(before, detection) }
		after := applyMutant(m)
		if len(after) <= len(before) && !slices.ContainsFunc(after, isNew) {
			r.survivors[field] = append(r.survivors[field], m.kind)
		}
	}
	r.ts.Logf("%s has %d mutants; the unchanged document reports %v", name, len(mutants), before)
}

// collectDetections runs the calls. It returns the rule and path of each finding, and each call that fails.
func (r *mutationRun) collectDetections(mutation string) (detections []string) {
	for _, call := range r.calls {
		callDetections, output, err := r.runCall(strings.Fields(call))
		switch {
		case err != nil && strings.HasPrefix(mutation, ".evaluate") && strings.Contains(err.Error(), ".evaluate"):
			// Invalid settings are an error, with no verdict.
			callDetections, output = []string{call}, err.Error()
		case err != nil:
			r.failures = append(r.failures, fmt.Sprintf("%s: %s: %v", mutation, call, err))
		}
		text := internalErrorPattern.FindString(output)
		if text != "" {
			r.failures = append(r.failures, fmt.Sprintf("%s: %s: %s", mutation, call, text))
		}
		detections = append(detections, callDetections...)
	}
	return detections
}

func (r *mutationRun) runCall(args []string) (detections []string, output string, err error) {
	ctx, root := context.Background(), r.ts.MkAbs(".")
	if args[0] == "check" {
		result, err := r.engine.Check(ctx, engine.CheckRequest{Root: root, Paths: []string{root}})
		if err != nil {
			return nil, "", err
		}
		for _, finding := range result.Findings {
			detections = append(detections, finding.Rule+" "+strings.TrimPrefix(finding.Path, root))
			output += fmt.Sprintln(finding.Rule, finding.Message, finding.Fix)
		}
		return detections, output, nil
	}
	request := engine.Request{Name: args[0], Root: root, Flags: map[string][]string{}}
	send := r.engine.Ask
	for _, arg := range args[1:] {
		name, value, _ := strings.Cut(arg, "=")
		request.Flags[name] = []string{value}
	}
	if slices.ContainsFunc(r.engine.Actions(), func(action engine.Command) bool { return action.Name == request.Name }) {
		request.DryRun = true
		send = r.engine.Do
	}
	answer, err := send(ctx, request)
	if answer.Failed {
		detections = args[:1]
	}
	return detections, string(answer.JSON), err
}
