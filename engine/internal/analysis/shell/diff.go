package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// recordPatchProgram is for patch(1).
func (s *scope) recordPatchProgram(args []string, stdin string) {
	parsed := parseArgs(args, "d i o p r z B D F V Y directory input output strip reject-file suffix prefix fuzz")
	subshell := s.newSubshellIn(parsed.optionValue("d", "directory"))
	switch {
	case parsed.hasOption("dry-run", "C", "check", "v", "version", "help"):
	case parsed.hasOption("o", "output"):
		subshell.recordOutputFile(parsed.optionValue("o", "output"))
	case len(parsed.operands) > 0:
		subshell.record(Write, parsed.operandAt(0))
	default:
		if patchPath := parsed.optionValue("i", "input"); patchPath != "" && patchPath != "-" {
			stdin = subshell.referToFiles(patchPath)
		}
		subshell.recordDiff(s.readReferencedFiles(stdin), parsed.optionValue("p", "strip"), parsed.hasOption("R", "reverse"))
	}
}

// recordGitApply is for "git apply" and "git am".
func (s *scope) recordGitApply(args []string, stdin string) {
	parsed := parseArgs(args, "p C directory exclude include whitespace")
	onlyReports := parsed.hasOption("check", "stat", "numstat", "summary") && !parsed.hasOption("apply")
	if onlyReports || parsed.hasOption("cached") {
		return
	}
	diff := s.referToFiles(parsed.operands...)
	if len(parsed.operands) == 0 || slices.Contains(parsed.operands, "-") {
		diff += "\n" + stdin
	}
	diff = s.readReferencedFiles(diff)
	if strings.Contains(diff, "diff --git ") { // its paths are relative to the top of the working tree
		s = s.newSubshellIn(findWorkingTree(s.workingDir))
	}
	subshell := s.newSubshellIn(parsed.optionValue("directory"))
	subshell.recordDiff(diff, cmp.Or(parsed.optionValue("p"), "1"), parsed.hasOption("R", "reverse"))
}

// findWorkingTree returns the nearest directory at or above dir that has .git, or "".
func findWorkingTree(dir string) string {
	for _, ancestor := range paths.SelfAndAncestors(dir) {
		if path.IsAbs(ancestor) && paths.Exists(ancestor+"/.git") {
			return ancestor
		}
	}
	return ""
}

const missingFile = "/dev/null"

// recordDiff records the files that a unified, context or git diff changes. stripOption is the value of -p, or "".
func (s *scope) recordDiff(diff, stripOption string, isReversed bool) {
	lines := strings.Split(diff+"\n\n", "\n")
	for i := 0; i+2 < len(lines); i++ {
		oldName, newName, isRename := parseFileHeader(lines[i : i+3])
		if isReversed {
			oldName, newName = newName, oldName
		}
		switch {
		case oldName == "" || newName == "":
		case isRename: // these names have no a/ or b/
			s.record(Remove, oldName)
			s.record(Write, newName)
		case newName == missingFile:
			s.record(Remove, stripLeadingDirs(oldName, stripOption))
		case oldName == missingFile:
			s.record(Write, stripLeadingDirs(newName, stripOption))
		default:
			s.record(Write, s.selectPatchedFile(stripLeadingDirs(oldName, stripOption), stripLeadingDirs(newName, stripOption)))
		}
	}
}

// selectPatchedFile prefers a file that exists, and then the shorter name, as patch does for "a.py" and "a.py.new".
func (s *scope) selectPatchedFile(oldName, newName string) string {
	hasNewFile := paths.Exists(s.joinWorkingDir(newName))
	if paths.Exists(s.joinWorkingDir(oldName)) && (!hasNewFile || len(oldName) < len(newName)) {
		return oldName
	}
	return newName
}

// parseFileHeader returns the names in the header that starts the three lines, or "" if they start none.
func parseFileHeader(lines []string) (oldName, newName string, isRename bool) {
	switch {
	case strings.HasPrefix(lines[2], "@@"):
		return parseHeaderName(lines[0], "--- "), parseHeaderName(lines[1], "+++ "), false
	case strings.HasPrefix(lines[2], "********"):
		return parseHeaderName(lines[0], "*** "), parseHeaderName(lines[1], "--- "), false
	case strings.HasPrefix(lines[0], "rename from "):
		return parseHeaderName(lines[0], "rename from "), parseHeaderName(lines[1], "rename to "), true
	}
	// An empty or binary file, or a change of mode, has only this line, in which both names have the same length.
	names, isGitHeader := strings.CutPrefix(strings.TrimSpace(lines[0]), "diff --git ")
	if !isGitHeader || strings.HasPrefix(lines[1], "similarity ") || strings.HasPrefix(lines[2], "--- ") {
		return "", "", false
	}
	oldName, newName = parseHeaderName(names[:len(names)/2], ""), parseHeaderName(names[len(names)/2:], "")
	switch {
	case path.Base(oldName) != path.Base(newName):
		return "", "", false
	case strings.HasPrefix(lines[1], "deleted file"):
		newName = missingFile
	case strings.HasPrefix(lines[1], "new file"):
		oldName = missingFile
	}
	return oldName, newName, false
}

// parseHeaderName returns the file name that follows prefix, without its quotes and timestamp, or "".
func parseHeaderName(line, prefix string) string {
	name, hasPrefix := strings.CutPrefix(line, prefix)
	if !hasPrefix {
		return ""
	}
	name, _, _ = strings.Cut(name, "\t")
	name = strings.TrimSpace(name)
	if unquoted, err := strconv.Unquote(name); err == nil {
		return unquoted
	}
	return name
}

// stripLeadingDirs applies the option -p to name. Without the option, only the base name remains.
func stripLeadingDirs(name, stripOption string) string {
	count, err := strconv.Atoi(stripOption)
	if err != nil {
		return path.Base(name)
	}
	for ; count > 0 && name != ""; count-- {
		_, name, _ = strings.Cut(name, "/")
	}
	return name
}
