package command

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
	"github.com/rulegate/evaluate/engine/internal/workspace/process"
	"github.com/rulegate/evaluate/engine/internal/workspace/scratch"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// processRun is a process that a round requests.
type processRun struct {
	process.Request
	name, workspaceDir string
	// workingDir is relative to the scratch directory if there is one, and else to workspaceDir.
	workingDir string

	scratch *scratchSpec
	limits  *limits.Limits
	// copies maps each file's name in the scratch directory to the real path of its source.
	copies map[string]string
	// scratchDir and scratchErr are the result of creating the scratch directory.
	scratchDir *scratch.Dir
	scratchErr error
}

// runSpec is a value in an action's runs object.
type runSpec struct {
	Argv        []string          `json:"argv"`
	Dir         string            `json:"folder"`
	Env         map[string]string `json:"env"`
	Stdin       string            `json:"stdin"`
	Seconds     uint32            `json:"seconds"`
	OutputBytes uint32            `json:"output_bytes"`
	KeepTail    bool              `json:"keep_tail"`
	Scratch     *scratchSpec      `json:"scratch"`
}

type scratchSpec struct {
	Files []string `json:"files"`
	Dirs  []string `json:"folders"`
	// Edits has the cell edits for the copy of each table, and Empty lists the copies that are truncated.
	Edits map[string][]table.Edit `json:"edits"`
	Empty []string                `json:"empty"`
}

// decodeRuns decodes the value of an action's runs rule, {NAME: SPEC}, which is nil if the rule is undefined.
func (c *invocation) decodeRuns(value *ast.Term, snap *snapshot.Snapshot) (runs []*processRun, err error) {
	if value == nil {
		return nil, nil
	}
	specs, ok := value.Value.(ast.Object)
	if !ok {
		return nil, fmt.Errorf("runs is %s, where it must be an object", message.FormatValue(value.Value))
	}
	err = specs.Iter(func(name, spec *ast.Term) error {
		run, err := c.decodeRun(spec, snap)
		if err != nil {
			return fmt.Errorf("nothing was changed: the run %s is invalid: %w", name, err)
		}
		run.name = terms.KeyText(name)
		runs = append(runs, run)
		return nil
	})
	return runs, err
}

func (c *invocation) decodeRun(term *ast.Term, snap *snapshot.Snapshot) (*processRun, error) {
	spec, err := decodeRunSpec(term)
	if err != nil {
		return nil, err
	}
	dir := snap.Resolve(spec.Dir)
	if len(spec.Argv) == 0 || dir.Kind == snapshot.Outside {
		return nil, errors.New("it needs an argv, and a folder in the workspace")
	}
	run := &processRun{
		workspaceDir: snap.Dir, workingDir: dir.Real,
		Argv: spec.Argv, Stdin: spec.Stdin, KeepTail: spec.KeepTail,
		Timeout:   time.Duration(cmp.Or(int(spec.Seconds), snap.Limits.RunSeconds)) * time.Second,
		MaxOutput: cmp.Or(int(spec.OutputBytes), snap.Limits.RunOutputBytes),
	}
	for name, value := range spec.Env {
		run.Env = append(run.Env, name+"="+value)
	}
	if spec.Scratch == nil {
		return run, nil
	}
	if c.pack.Scratch == "" {
		return nil, errors.New("the pack declares no scratch directory")
	}
	run.workingDir = path.Clean(spec.Dir)
	run.scratch, run.limits = spec.Scratch, snap.Limits
	run.scratch.Dirs = append(run.scratch.Dirs, run.workingDir)
	editedFiles := slices.Collect(maps.Keys(run.scratch.Edits))
	for _, name := range slices.Concat(run.scratch.Dirs, run.scratch.Files, run.scratch.Empty, editedFiles) {
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%s would be outside its scratch directory", message.Quote(name))
		}
	}
	run.copies = map[string]string{}
	for _, name := range run.scratch.Files {
		run.copies[path.Clean(name)] = snap.Resolve(name).Real
	}
	return run, nil
}

func decodeRunSpec(term *ast.Term) (spec runSpec, err error) {
	if !ast.TermValueIs[ast.Object](term) {
		return spec, errors.New("it must be an object")
	}
	err = terms.Decode(term, &spec)
	if keyErr, ok := errors.AsType[*terms.UnknownKeyError](err); ok {
		return spec, message.NewUnknownNameError("key", keyErr.Key, keyErr.KnownKeys)
	}
	if typeErr, ok := errors.AsType[*terms.TypeError](err); ok {
		return spec, fmt.Errorf("%s cannot be this %s", typeErr.Field, typeErr.Value)
	}
	return spec, err
}
