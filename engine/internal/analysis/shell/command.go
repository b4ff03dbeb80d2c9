package shell

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
)

// evalCommand evaluates one simple command, whose words are already expanded.
func (s *scope) evalCommand(argv []string, stdin string) string {
	s.callDepth++
	defer func() { s.callDepth-- }()
	if s.callDepth > maxCallDepth {
		s.setError(errors.New("the command is nested too deeply"))
	}
	if len(argv) == 0 || s.Err != nil {
		return ""
	}
	program, args := path.Base(argv[0]), argv[1:]
	if stdout, isWrapper := s.evalWrapper(program, args, stdin); isWrapper {
		return stdout
	}
	command := Command{Program: formatWord(program), Script: findScriptName(program, args), Dir: s.workingDir}
	if !path.IsAbs(s.workingDir) {
		command.Dir = s.startDir
	}
	for _, word := range argv {
		command.Argv = append(command.Argv, formatWord(word))
	}
	s.Commands = append(s.Commands, command)
	if !s.evalBuiltin(program, args, stdin) {
		s.recordProgram(program, args, stdin)
	}
	return s.predictOutput(program, args, stdin)
}

// evalBuiltin evaluates a command that changes the state of the shell, and reports whether program is one.
func (s *scope) evalBuiltin(program string, args []string, stdin string) bool {
	parsed := parseArgs(args, "d p")
	switch program {
	case "cd":
		s.changeDir(cmp.Or(parsed.operandAt(0), s.lookupVariable("HOME")))
	case "pushd":
		s.dirStack = append(s.dirStack, s.workingDir)
		s.changeDir(cmp.Or(parsed.operandAt(0), unknown))
	case "popd":
		if last := len(s.dirStack) - 1; last >= 0 {
			s.workingDir, s.dirStack = s.dirStack[last], s.dirStack[:last]
		}
	case "read", "unset", "mapfile":
		for _, name := range parsed.operands {
			delete(s.variables, name)
		}
		if program == "read" && len(parsed.operands) == 1 { // in a loop, the first line represents all lines
			s.variables[parsed.operands[0]], _, _ = strings.Cut(stdin, "\n")
		}
	default:
		return false
	}
	return true
}

// findScriptName returns the base name of the file that an interpreter runs, or "".
func findScriptName(program string, args []string) string {
	switch {
	case isPython(program):
		if module, _ := findPythonModule(args); module != "" {
			return module[strings.LastIndex(module, ".")+1:] + ".py"
		}
		if parseLeadingArgs(args, "c W X").hasOption("c") {
			return ""
		}
	case !slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh", "node", "ruby", "perl", "Rscript"}, trimVersion(program)):
		return ""
	}
	parsed := parseLeadingArgs(args, "e W X")
	if parsed.hasOption("e") || len(parsed.operands) == 0 {
		return ""
	}
	return formatWord(path.Base(parsed.operands[0]))
}

func trimVersion(program string) string { return strings.TrimRight(program, "0123456789.") }

func isPython(program string) bool {
	return slices.Contains([]string{"python", "pypy", "py"}, trimVersion(program))
}

// findPythonModule returns the module that "python -m" runs, or "", and the module's arguments.
func findPythonModule(args []string) (module string, moduleArgs []string) {
	parsed := &arguments{options: map[string][]string{}}
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && !parsed.hasOption("c", "m") {
		args = parsed.addOptions(args[0], args[1:], []string{"c", "m", "W", "X"})
	}
	return parsed.optionValue("m"), args
}
