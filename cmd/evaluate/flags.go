package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rulegate/evaluate/engine"
)

const projectRootUsage = "use `DIR` as the project root (default: the nearest project)"

// command is the flag set and help text of a subcommand.
type command struct {
	*pflag.FlagSet
	help    string
	options engine.Options
	// findWorkspace returns the directory whose .evaluate.yaml may list more policies. addRootFlag sets it.
	findWorkspace func() (string, error)
}

func newCommand(name, help string) *command {
	c := &command{FlagSet: pflag.NewFlagSet(name, pflag.ContinueOnError), help: help}
	c.SortFlags = false
	c.SetOutput(io.Discard)
	return c
}

func (c *command) addPolicyFlag() {
	c.StringArrayVar(&c.options.Policies, "policy", nil, "load the packs or plain Rego in `DIR` (repeatable)")
}

// addPlainRegoFlags adds conftest's flags for loading a policy.
func (c *command) addPlainRegoFlags() {
	c.StringSliceVar(&c.options.Namespaces, "namespace", nil,
		"run the plain Rego in the packages that match `GLOB` (repeatable; default main)")
	c.BoolFunc("all-namespaces", "run the plain Rego in every package", func(value string) error {
		all, err := strconv.ParseBool(value)
		if all {
			c.options.Namespaces = append(c.options.Namespaces, "*")
		}
		return err
	})
	c.addDataFlag()
}

func (c *command) addDataFlag() {
	c.StringArrayVar(&c.options.Data, "data", nil,
		"load the JSON and YAML files at `PATH` as data for plain Rego (repeatable)")
}

// addRootFlag adds --root, which sets request.Root, and makes c use the workspace of request.
func (c *command) addRootFlag(request *engine.CheckRequest) {
	c.StringVar(&request.Root, "root", "",
		"use `DIR` as the workspace (default: the nearest directory with .evaluate.yaml or .git)")
	c.findWorkspace = func() (string, error) { return request.Workspace() }
}

// makePolicyPathsAbsolute makes the --policy paths independent of the current directory.
func (c *command) makePolicyPathsAbsolute() error {
	for i, path := range c.options.Policies {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		c.options.Policies[i] = absolute
	}
	return nil
}

// loadEngine returns an engine with the policies that the flags and the workspace's settings select.
func (c *command) loadEngine() (*engine.Engine, error) {
	workspace, err := c.findWorkspace()
	if err != nil {
		return nil, err
	}
	c.options.Workspace = workspace
	return engine.New(c.options)
}

// newEngineAt returns an engine with the policies of the workspace that contains dir.
func newEngineAt(dir string, options engine.Options) (*engine.Engine, error) {
	workspace, err := engine.CheckRequest{Paths: []string{dir}}.Workspace()
	if err != nil {
		return nil, err
	}
	options.Workspace = workspace
	return engine.New(options)
}

// parseFlags parses args. For --help, it prints the help and returns [pflag.ErrHelp].
func (c *command) parseFlags(args []string) error {
	err := c.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		const columns = 100
		usage := c.help
		if c.HasFlags() {
			usage += "\nFlags:\n" + c.FlagUsagesWrapped(columns)
		}
		_, printErr := fmt.Print(usage)
		return errors.Join(err, printErr)
	}
	if err != nil {
		return c.newUsageError("%v", err)
	}
	return nil
}

func (c *command) newUsageError(format string, args ...any) error {
	return fmt.Errorf("%s; see \"%s --help\"", fmt.Sprintf(format, args...), c.Name())
}

// enumValue is a [pflag.Value] that must be one of allowed.
type enumValue struct {
	value   string
	allowed []string
}

// addFormatFlag adds --format. Its default is the first of allowed.
func (c *command) addFormatFlag(allowed ...string) *string {
	format := &enumValue{value: allowed[0], allowed: allowed}
	c.Var(format, "format", "print the output as `FORMAT`: "+strings.Join(allowed, ", "))
	return &format.value
}

func (e *enumValue) String() string { return e.value }

func (e *enumValue) Type() string { return "string" }

func (e *enumValue) Set(value string) error {
	if !slices.Contains(e.allowed, value) {
		return errors.New("expected one of " + strings.Join(e.allowed, ", "))
	}
	e.value = value
	return nil
}
