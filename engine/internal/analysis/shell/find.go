package shell

import (
	"slices"
	"strings"
)

func (s *scope) recordFind(args []string) {
	for i, arg := range args {
		rest := args[i+1:]
		switch arg {
		case "-delete":
			s.record(Remove, s.predictFindResults(args, i)...)
		case "-fprint", "-fprint0", "-fprintf", "-fls":
			s.record(Write, rest[:min(1, len(rest))]...)
		case "-exec", "-execdir", "-ok", "-okdir":
			if end := slices.IndexFunc(rest, isExecTerminator); end > 0 {
				s.evalForEach(rest[:end], "{}", s.predictFindResults(args, i))
			}
		}
		if !s.consumeSteps(1) {
			return
		}
	}
}

func isExecTerminator(word string) bool { return word == ";" || word == "+" }

// predictFindResults returns a search for each starting point of find. Its results are the entries for which
// the action at args[actionIndex] runs or, if actionIndex is -1, the entries that find prints.
func (s *scope) predictFindResults(args []string, actionIndex int) (results []string) {
	var dirs []string
	expression := args
	for ; len(expression) > 0; expression = expression[1:] {
		arg := expression[0]
		if slices.Contains([]string{"-H", "-L", "-P"}, arg) {
			continue
		}
		if strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" {
			break
		}
		dirs = append(dirs, arg)
	}
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	const maxExpressionWords = 1000 // limits the recursion, and the cost of each entry
	expressionIndex := max(-1, actionIndex-(len(args)-len(expression)))
	for _, dir := range dirs {
		if s.isDir(dir) && len(expression) <= maxExpressionWords {
			results = append(results, s.addSearch(dir, newFindFilter(dir, expression, expressionIndex)))
		} else {
			results = append(results, dir+"/"+unknown)
		}
	}
	return results
}
