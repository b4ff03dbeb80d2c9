package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// wrapperSpec describes a program whose operands are a command. A list of options is a space-separated string.
type wrapperSpec struct {
	// SkippedOperands is the number of operands before the command.
	SkippedOperands int `yaml:"skip"`
	// IsSameShell is set if the command can change the state of the shell, as in "command cd".
	IsSameShell bool `yaml:"same_shell"`
	// IsVersioned is set if the program's name may end with @VERSION or ==VERSION.
	IsVersioned bool `yaml:"versioned"`
	// The options that give the working directory, that give the first words of the command, and that make it a Python module.
	DirOptions     string `yaml:"directory"`
	CommandOptions string `yaml:"command"`
	ModuleOptions  string `yaml:"module"`
	// Unless lists the options with which the command does not run.
	Unless string `yaml:"unless"`
}

// evalWrapper evaluates a command that runs another command, and reports whether program is one.
func (s *scope) evalWrapper(program string, args []string, stdin string) (stdout string, isWrapper bool) {
	switch program {
	case "xargs":
		s.evalXargs(args, stdin)
		return unknown, true
	case "eval":
		return s.evalScript(strings.Join(args, " "), stdin), true
	case "sh", "bash", "dash", "zsh", "ksh":
		return s.evalShell(args, stdin)
	}
	spec, args := s.findSpec(program, args)
	if spec == nil || spec.Wrapper == nil {
		return "", false
	}
	return s.evalWrappedCommand(spec.Wrapper, parseLeadingArgs(args, spec.ValueOptions), stdin), true
}

func (s *scope) evalWrappedCommand(wrapper *wrapperSpec, parsed *arguments, stdin string) string {
	if parsed.hasListedOption(wrapper.Unless) {
		return unknown
	}
	argv := strings.Fields(parsed.optionValue(strings.Fields(wrapper.CommandOptions)...))
	if parsed.hasListedOption(wrapper.ModuleOptions) {
		argv = []string{"python", "-m"}
	}
	argv = append(argv, parsed.operandsFrom(wrapper.SkippedOperands)...)
	if wrapper.IsVersioned && len(argv) > 0 && !strings.Contains(argv[0], "/") {
		argv[0], _, _ = strings.Cut(argv[0], "@")
		argv[0], _, _ = strings.Cut(argv[0], "==")
	}
	if wrapper.IsSameShell {
		return s.evalCommand(argv, stdin)
	}
	return s.evalCommandIn(parsed.optionValue(strings.Fields(wrapper.DirOptions)...), argv, stdin)
}

// evalCommandIn evaluates argv, which may start with NAME=VALUE words, in a subshell. dir may be "".
func (s *scope) evalCommandIn(dir string, argv []string, stdin string) string {
	subshell := s.newSubshellIn(dir)
	for ; len(argv) > 0 && strings.Contains(argv[0], "="); argv = argv[1:] {
		name, value, _ := strings.Cut(argv[0], "=")
		subshell.variables[name] = value
	}
	return subshell.evalCommand(argv, stdin)
}

// evalShell evaluates a shell's script from -c or from stdin. A shell that runs a script file is not a wrapper.
func (s *scope) evalShell(args []string, stdin string) (stdout string, isWrapper bool) {
	parsed := parseLeadingArgs(args, "o O rcfile init-file")
	subshell := s.newSubshell()
	switch {
	case parsed.hasOption("n"): // it only checks the syntax
		return "", true
	case parsed.hasOption("c"):
		for i, parameter := range parsed.operandsFrom(1) {
			subshell.variables[strconv.Itoa(i)] = parameter
		}
		subshell.variables["@"] = strings.Join(parsed.operandsFrom(2), " ")
		return subshell.evalScript(parsed.operandAt(0), stdin), true
	case len(parsed.operands) == 0 || parsed.hasOption("s"):
		return subshell.evalScript(stdin, unknown), true
	}
	return "", false
}

func (s *scope) evalXargs(args []string, stdin string) {
	parsed := parseLeadingArgs(args, "a d E I L n P s arg-file delimiter max-args max-procs max-lines")
	items := strings.Fields(stdin)
	if parsed.hasOption("I", "i", "replace") {
		s.evalForEach(parsed.operands, cmp.Or(parsed.optionValue("I", "replace"), "{}"), items)
	} else if len(parsed.operands) > 0 {
		s.newSubshell().evalCommand(slices.Concat(parsed.operands, items), unknown)
	}
}

// evalForEach evaluates the command template once for each of items, which replaces placeholder.
func (s *scope) evalForEach(template []string, placeholder string, items []string) {
	for _, item := range items {
		if !s.consumeSteps(len(template)) {
			return
		}
		argv := make([]string, len(template))
		for i, word := range template {
			argv[i] = unknown
			if strings.Count(word, placeholder)*len(item) < maxScriptBytes {
				argv[i] = limitLength(strings.ReplaceAll(word, placeholder, item))
			}
		}
		s.newSubshell().evalCommand(argv, unknown)
	}
}
