package shell

import (
	"slices"
	"strings"
)

// arguments is a command line, parsed as getopt does.
type arguments struct {
	operands []string
	// options maps an option's name, without dashes, to the value of each occurrence. A boolean option's value is "".
	options map[string][]string
}

// parseArgs parses args. valueOptions is the space-separated list of the options that take a value.
func parseArgs(args []string, valueOptions string) *arguments {
	return parseOptions(args, valueOptions, false)
}

// parseLeadingArgs is parseArgs for a program whose options end at its first operand.
func parseLeadingArgs(args []string, valueOptions string) *arguments {
	return parseOptions(args, valueOptions, true)
}

func parseOptions(args []string, valueOptions string, stopAtOperand bool) *arguments {
	parsed := &arguments{options: map[string][]string{}}
	valueOptionNames := strings.Fields(valueOptions)
	for len(args) > 0 {
		arg := args[0]
		isOption := len(arg) > 1 && arg[0] == '-'
		if !isOption && stopAtOperand {
			break
		}
		args = args[1:]
		if arg == "--" {
			break
		}
		if isOption {
			args = parsed.addOptions(arg, args, valueOptionNames)
		} else {
			parsed.operands = append(parsed.operands, arg)
		}
	}
	parsed.operands = append(parsed.operands, args...)
	return parsed
}

// addOptions adds the options in word. It returns nextArgs, without the first if that is an option's value.
func (a *arguments) addOptions(word string, nextArgs, valueOptionNames []string) []string {
	var name, value string
	var hasValue bool
	if longOption, isLong := strings.CutPrefix(word, "--"); isLong {
		name, value, hasValue = strings.Cut(longOption, "=")
	} else {
		name, value = word[1:2], word[2:]
		for value != "" && !slices.Contains(valueOptionNames, name) {
			a.options[name] = append(a.options[name], "")
			name, value = value[:1], value[1:]
		}
		hasValue = value != ""
	}
	if !hasValue && len(nextArgs) > 0 && slices.Contains(valueOptionNames, name) {
		value, nextArgs = nextArgs[0], nextArgs[1:]
	}
	a.options[name] = append(a.options[name], value)
	return nextArgs
}

func (a *arguments) hasOption(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return len(a.options[name]) > 0 })
}

// hasListedOption is hasOption for a space-separated list.
func (a *arguments) hasListedOption(names string) bool { return a.hasOption(strings.Fields(names)...) }

// optionValue returns the last value of the first of names that has one, or "".
func (a *arguments) optionValue(names ...string) string {
	for _, name := range names {
		values := a.options[name]
		if len(values) > 0 && values[len(values)-1] != "" {
			return values[len(values)-1]
		}
	}
	return ""
}

// optionValues returns every value of each of names.
func (a *arguments) optionValues(names ...string) (values []string) {
	for _, name := range names {
		values = append(values, a.options[name]...)
	}
	return values
}

// operandsFrom returns the operands from index on.
func (a *arguments) operandsFrom(index int) []string { return a.operands[min(index, len(a.operands)):] }

// operandAt returns the operand at index, or "".
func (a *arguments) operandAt(index int) string {
	if index >= len(a.operands) {
		return ""
	}
	return a.operands[index]
}
