package mcp

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// arguments contains the raw JSON of each argument, which preserves numbers and the order of keys.
type arguments map[string]jsontext.Value

func (t tool) call(ctx context.Context, loc location, raw jsontext.Value) (engine.Answer, error) {
	args, err := parseArguments(raw)
	if err != nil {
		return engine.Answer{}, err
	}
	selected, err := t.selectCommand(args)
	if err != nil {
		return engine.Answer{}, err
	}
	request, err := selected.buildRequest(args)
	if err != nil {
		return engine.Answer{}, err
	}
	if loc, err = loc.applyRoot(&request); err != nil {
		return engine.Answer{}, err
	}
	request.ForbidsPrograms = t.access() != runsPrograms
	answer, err := selected.run(ctx, loc, request)
	if errors.Is(err, engine.ErrProgramsForbidden) {
		return engine.Answer{}, fmt.Errorf("%w; its policy has changed, so restart the server or use the command line", err)
	}
	if err != nil {
		return engine.Answer{}, errors.New(selected.replaceFlagNames(err.Error()))
	}
	return answer, nil
}

// parseArguments rejects duplicate keys and invalid UTF-8, and drops the arguments that are null.
func parseArguments(raw jsontext.Value) (arguments, error) {
	args := arguments{}
	if len(raw) == 0 {
		return args, nil
	}
	err := json.Unmarshal(raw, &args)
	if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, fmt.Errorf("cannot parse the arguments: %s", strings.TrimPrefix(syntaxErr.Error(), "jsontext: "))
	}
	if err != nil {
		return nil, errors.New("the arguments must be an object")
	}
	maps.DeleteFunc(args, func(_ string, value jsontext.Value) bool { return value.Kind() == 'n' })
	return args, nil
}

// selectCommand returns the command that the selector argument names, and removes that argument from args.
func (t tool) selectCommand(args arguments) (command, error) {
	if !t.isGroup {
		return t.commands[0], nil
	}
	var name string
	if json.Unmarshal(args[pack.SelectorArgument], &name) != nil {
		return command{}, fmt.Errorf("%s must be %s", pack.SelectorArgument, message.JoinOr(t.commandNames()))
	}
	delete(args, pack.SelectorArgument)
	i := slices.Index(t.commandNames(), name)
	if i >= 0 {
		return t.commands[i], nil
	}
	for _, cmd := range t.separated {
		switch {
		case cmd.shortName() != name:
		case cmd.access == readsOnly: // the host's approval of this tool covers it
			return cmd, nil
		default:
			return command{}, fmt.Errorf("%s can run programs, so it is the separate tool %s", name, cmd.toolName)
		}
	}
	return command{}, message.NewUnknownNameError(pack.SelectorArgument, name, t.commandNames())
}

func (c command) buildRequest(args arguments) (engine.Request, error) {
	request := engine.Request{Name: c.Name, Flags: map[string][]string{}, Files: map[string][]byte{}, Confined: true}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		i := slices.IndexFunc(c.Flags, func(flag engine.Flag) bool { return toSnakeCase(flag.Name) == name })
		if i < 0 {
			validNames := c.selectArgumentNames(func(engine.Flag) bool { return true })
			return request, message.NewUnknownNameError("argument", name, validNames)
		}
		if err := addFlag(&request, c.Flags[i], args[name]); err != nil {
			return request, fmt.Errorf("%s %w", name, err)
		}
	}
	missing := c.selectArgumentNames(func(flag engine.Flag) bool {
		return flag.Required && request.Flags[flag.Name] == nil
	})
	if len(missing) > 0 {
		return request, fmt.Errorf("%s requires %s", c.shortName(), strings.Join(missing, ", "))
	}
	request.Root = getFlagValue(request, "root")
	request.DryRun = getFlagValue(request, "dry-run") == "true"
	delete(request.Flags, "root")
	delete(request.Flags, "dry-run")
	return request, nil
}

func addFlag(request *engine.Request, flag engine.Flag, raw jsontext.Value) error {
	values := []jsontext.Value{raw}
	switch {
	case flag.Type == "boolean" && flag.Default != "true" && !flag.Required && string(raw) == "false":
		return nil // treated as absent, so it does not count in a one_of group
	case flag.NeedsUser:
		return errors.New("is the user's decision; ask the user to pass it on the command line")
	case flag.Repeatable && raw[0] == '[':
		values = nil
		if err := json.Unmarshal(raw, &values); err != nil {
			return err
		}
	}
	for i, value := range values {
		text, err := convertToFlagValue(flag, value)
		if err != nil {
			return err
		}
		if flag.Type == "content" {
			name := formatContentName(flag, i, value)
			request.Files[name] = []byte(text)
			text = name
		}
		request.Flags[flag.Name] = append(request.Flags[flag.Name], text)
	}
	return nil
}

// convertToFlagValue returns value as a command-line argument, or as the file content for a content flag.
func convertToFlagValue(flag engine.Flag, value jsontext.Value) (text string, err error) {
	kind, expectedType := value.Kind(), getJSONType(flag)
	switch {
	case kind == '"' && expectedType == "string":
		err = json.Unmarshal(value, &text)
		return text, err
	case flag.Type == "content":
		return indentJSON(value)
	case kind == '0' && expectedType == "integer":
		return strings.TrimSuffix(string(value), ".0"), nil
	case kind == '0' && expectedType == "number", (kind == 't' || kind == 'f') && expectedType == "boolean":
		return string(value), nil
	default:
		return "", fmt.Errorf("must be of type %s, not %s", expectedType, message.Truncate(string(value)))
	}
}

// indentJSON puts each member of value on its own line, since a pack may save the text and findings refer to lines.
func indentJSON(value jsontext.Value) (string, error) {
	const maxDepth = 16 // indenting deeper values would multiply their size
	decoder := jsontext.NewDecoder(bytes.NewReader(value))
	for _, err := decoder.ReadToken(); err == nil; _, err = decoder.ReadToken() {
		if decoder.StackDepth() > maxDepth {
			return string(value) + "\n", nil
		}
	}
	text, err := jsontext.AppendFormat(nil, value, jsontext.WithIndent("  "), jsontext.PreserveRawStrings(false))
	return string(text) + "\n", err
}

// formatContentName returns the file name that messages use for an inline value. A pack detects JSON by its extension.
func formatContentName(flag engine.Flag, index int, value jsontext.Value) string {
	name := toSnakeCase(flag.Name)
	if flag.Repeatable {
		name = fmt.Sprint(name, " ", index+1)
	}
	if value[0] == '"' {
		return "<" + name + ">"
	}
	return "<" + name + ">.json"
}

// replaceFlagNames replaces each --flag-name in text with its argument name.
func (c command) replaceFlagNames(text string) string {
	for _, flag := range slices.Backward(c.Flags) { // reverse order replaces a name before its prefixes
		text = strings.ReplaceAll(text, "--"+flag.Name, toSnakeCase(flag.Name))
	}
	return text
}
