package shell

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

// findExpression evaluates the expression of find for one entry.
type findExpression struct {
	args []string
	// actionIndex is the index in args of the action of interest, or -1 for the printed output.
	actionIndex int
	// globs caches compiled patterns across entries.
	globs map[string]*regexp.Regexp

	entry searchEntry
	// printedPath is the path of entry as find prints it.
	printedPath string
	position    int
	// isUncertain is set once a test that is not modeled, such as -mtime, has been evaluated.
	isUncertain                                     bool
	isPruned, isTooShallow, hasAction, actionHasRun bool
}

// newFindFilter returns the filter for the entries below dir for which find runs the action at args[actionIndex].
func newFindFilter(dir string, args []string, actionIndex int) searchFilter {
	globs := map[string]*regexp.Regexp{}
	return func(entry searchEntry) (isMatch, descend bool) {
		e := &findExpression{args: args, actionIndex: actionIndex, globs: globs, entry: entry, printedPath: dir}
		if entry.depth > 0 {
			e.printedPath = strings.TrimSuffix(dir, "/") + "/" + entry.relativePath
		}
		isTrue := e.evalOr(true)
		isMatch = e.actionHasRun || (isTrue && !e.hasAction && !e.isUncertain)
		return isMatch && !e.isTooShallow, !e.isPruned
	}
}

func (e *findExpression) peekArg() string {
	if e.position >= len(e.args) {
		return ")"
	}
	return e.args[e.position]
}

func (e *findExpression) takeArg() string {
	arg := e.peekArg()
	e.position++
	return arg
}

// evalOr, like the other eval methods, only consumes its arguments and returns false unless isActive.
func (e *findExpression) evalOr(isActive bool) bool {
	isTrue := e.evalAnd(isActive)
	for e.peekArg() == "-o" || e.peekArg() == "-or" {
		e.takeArg()
		isTrue = e.evalAnd(isActive && !isTrue) || isTrue
	}
	return isTrue
}

func (e *findExpression) evalAnd(isActive bool) bool {
	for !slices.Contains([]string{")", "-o", "-or"}, e.peekArg()) {
		isActive = e.evalPrimary(isActive) && isActive
	}
	return isActive
}

func (e *findExpression) evalPrimary(isActive bool) bool {
	index := e.position
	switch primary := e.takeArg(); primary {
	case "!", "-not":
		return !e.evalPrimary(isActive) && isActive
	case "(":
		isTrue := e.evalOr(isActive)
		e.takeArg()
		return isTrue
	case "-name", "-iname":
		return e.matchGlob(e.takeArg(), path.Base(e.printedPath), primary == "-iname")
	case "-path", "-wholename", "-ipath":
		return e.matchGlob(e.takeArg(), e.printedPath, primary == "-ipath")
	case "-type":
		letters := map[fs.FileMode]string{0: "f", fs.ModeDir: "d", fs.ModeSymlink: "l"}
		return slices.Contains(strings.Split(e.takeArg(), ","), letters[e.entry.fileType])
	case "-maxdepth", "-mindepth":
		e.applyDepthLimit(primary)
	case "-prune":
		e.isPruned = e.isPruned || isActive
	case "-a", "-and", "-true", "-depth", "-xdev":
	case "-delete", "-print", "-print0", "-exec", "-execdir", "-ok", "-okdir":
		e.evalAction(primary, index, isActive)
	default:
		e.isUncertain = e.isUncertain || isActive
	}
	return true
}

func (e *findExpression) applyDepthLimit(option string) {
	limit, err := strconv.Atoi(e.takeArg())
	switch {
	case err != nil:
		e.isUncertain = true
	case option == "-maxdepth":
		e.isPruned = e.isPruned || e.entry.depth >= limit
	default:
		e.isTooShallow = e.entry.depth < limit
	}
}

func (e *findExpression) evalAction(action string, index int, isActive bool) {
	e.hasAction = true
	isPrint := strings.HasPrefix(action, "-print")
	if isActive && !e.isUncertain && (index == e.actionIndex || (isPrint && e.actionIndex < 0)) {
		e.actionHasRun = true
	}
	if !isPrint && action != "-delete" {
		for e.position < len(e.args) && !isExecTerminator(e.peekArg()) {
			e.takeArg()
		}
		e.takeArg()
		e.isUncertain = e.isUncertain || isActive // its value is the command's exit status
	}
}

func (e *findExpression) matchGlob(glob, name string, ignoreCase bool) bool {
	if ignoreCase {
		glob, name = strings.ToLower(glob), strings.ToLower(name)
	}
	compiled, isCached := e.globs[glob]
	if !isCached {
		expression, err := pattern.Regexp(glob, pattern.EntireString)
		if err == nil && !strings.Contains(glob, unknown) {
			compiled, _ = regexp.Compile(expression) // nil on an error
		}
		e.globs[glob] = compiled
	}
	e.isUncertain = e.isUncertain || compiled == nil
	return compiled != nil && compiled.MatchString(name)
}
