package shell

import (
	"slices"
	"strings"
)

// predictOutput returns the standard output of a command, as far as a later command
// could take paths or a script from it.
func (s *scope) predictOutput(program string, args []string, stdin string) string {
	switch program {
	case "cd":
		return ""
	case "pwd":
		return s.workingDir + "\n"
	case "echo":
		return strings.Join(parseLeadingArgs(args, "").operands, " ") + "\n"
	case "mktemp":
		return "/tmp/" + unknown + "\n"
	case "find":
		return joinLines(s.predictFindResults(args, -1))
	case "ls":
		operands := parseArgs(args, "").operands
		if len(operands) > 0 && !slices.ContainsFunc(operands, s.isDir) {
			return joinLines(operands)
		}
	case "cat", "sort", "uniq", "head", "tail":
		if len(parseArgs(args, "n").operands) == 0 {
			return stdin
		}
		if program == "cat" {
			return s.referToFiles(parseArgs(args, "").operands...)
		}
	case "grep", "rg":
		return s.predictGrepOutput(program, args, stdin)
	}
	return unknown
}

func joinLines(lines []string) string { return strings.Join(lines, "\n") + "\n" }
