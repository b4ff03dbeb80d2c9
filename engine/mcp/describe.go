package mcp

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// schema is the subset of JSON Schema that every host accepts. Some hosts reject a top-level anyOf,
// so a tool's description lists the arguments of each command.
type schema struct {
	Type                 string            `json:"type,omitempty"`
	Description          string            `json:"description,omitempty"`
	Enum                 []string          `json:"enum,omitempty"`
	Minimum              *int              `json:"minimum,omitempty"`
	Maximum              *int              `json:"maximum,omitempty"`
	Items                *schema           `json:"items,omitempty"`
	AnyOf                []schema          `json:"anyOf,omitempty"`
	Properties           map[string]schema `json:"properties,omitempty"`
	Required             []string          `json:"required,omitempty"`
	AdditionalProperties *bool             `json:"additionalProperties,omitempty"`
}

func (t tool) buildDefinition() *sdk.Tool {
	input := schema{Type: "object", Properties: map[string]schema{}, AdditionalProperties: new(false)}
	definition := &sdk.Tool{Name: t.name, InputSchema: &input, Annotations: t.buildAnnotations()}
	flagsByName := map[string][]engine.Flag{}
	for _, cmd := range t.commands {
		for _, flag := range cmd.exposedFlags() {
			flagsByName[toSnakeCase(flag.Name)] = append(flagsByName[toSnakeCase(flag.Name)], flag)
		}
	}
	for name, flags := range flagsByName {
		input.Properties[name] = mergeFlagSchemas(flags)
	}
	if !t.isGroup {
		first := t.commands[0]
		definition.Description = cmp.Or(t.description, first.Description) + first.formatUsage()
		input.Required = first.selectArgumentNames(isRequired)
		return definition
	}
	definition.Description = strings.TrimSpace(t.description + " By " + pack.SelectorArgument + ":")
	for _, cmd := range t.commands {
		definition.Description += "\n- " + cmd.shortName() + ": " + cmd.Description +
			cmd.formatArguments() + cmd.formatUsage()
	}
	input.Properties[pack.SelectorArgument] = schema{Type: "string", Description: "the command to run", Enum: t.commandNames()}
	input.Required = []string{pack.SelectorArgument}
	return definition
}

// buildAnnotations sets every hint, since a host takes an absent destructiveHint or openWorldHint as true.
func (t tool) buildAnnotations() *sdk.ToolAnnotations {
	isReadOnly, canRunPrograms := t.access() == readsOnly, t.access() == runsPrograms
	return &sdk.ToolAnnotations{
		ReadOnlyHint: isReadOnly, IdempotentHint: isReadOnly,
		DestructiveHint: &canRunPrograms, OpenWorldHint: &canRunPrograms,
	}
}

func (t tool) commandNames() (names []string) {
	for _, cmd := range t.commands {
		names = append(names, cmd.shortName())
	}
	return names
}

// exposedFlags omits the flags that only the user may pass.
func (c command) exposedFlags() []engine.Flag {
	return slices.DeleteFunc(slices.Clone(c.Flags), func(flag engine.Flag) bool { return flag.NeedsUser })
}

func (c command) selectArgumentNames(include func(engine.Flag) bool) (names []string) {
	for _, flag := range c.exposedFlags() {
		if include(flag) {
			names = append(names, toSnakeCase(flag.Name))
		}
	}
	return names
}

func isRequired(flag engine.Flag) bool { return flag.Required }

// formatArguments lists the arguments of c, for a tool that has several commands.
func (c command) formatArguments() string {
	optional := c.selectArgumentNames(func(flag engine.Flag) bool {
		return !flag.Required && flag.Name != "root" && flag.Name != "dry-run"
	})
	return formatNameList("Requires", c.selectArgumentNames(isRequired)) + formatNameList("Accepts", optional)
}

// formatUsage lists the one_of and any_of groups of a pack's command, and gives its command line.
func (c command) formatUsage() string {
	if c.verb == "" {
		return ""
	}
	toArgumentNames := func(flagNames []string) []string {
		return c.selectArgumentNames(func(flag engine.Flag) bool { return slices.Contains(flagNames, flag.Name) })
	}
	return formatNameList("Pass exactly one of", toArgumentNames(c.OneOf)) +
		formatNameList("Pass at least one of", toArgumentNames(c.AnyOf)) +
		fmt.Sprintf(" (evaluate %s %s)", c.verb, c.Name)
}

func formatNameList(prefix string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " " + prefix + " " + strings.Join(names, ", ") + "."
}

// mergeFlagSchemas returns the schema of an argument that several commands define, possibly with different types.
func mergeFlagSchemas(flags []engine.Flag) schema {
	var merged schema
	var descriptions []string
	for _, flag := range flags {
		flagSchema := buildFlagSchema(flag)
		if !slices.ContainsFunc(merged.AnyOf, func(other schema) bool { return reflect.DeepEqual(other, flagSchema) }) {
			merged.AnyOf = append(merged.AnyOf, flagSchema)
		}
		description := formatFlagDescription(flag)
		if !slices.Contains(descriptions, description) {
			descriptions = append(descriptions, description)
		}
	}
	if len(merged.AnyOf) == 1 {
		merged = merged.AnyOf[0]
	}
	merged.Description = strings.Join(descriptions, "; or ")
	return merged
}

func buildFlagSchema(flag engine.Flag) schema {
	flagSchema := schema{Type: getJSONType(flag), Enum: flag.Values, Minimum: flag.Minimum, Maximum: flag.Maximum}
	if flag.Type == "content" {
		flagSchema = schema{AnyOf: []schema{{Type: "object", AdditionalProperties: new(true)}, {Type: "string"}}}
	}
	if flag.Repeatable {
		return schema{Type: "array", Items: &flagSchema}
	}
	return flagSchema
}

func getJSONType(flag engine.Flag) string {
	if slices.Contains([]string{"integer", "number", "boolean"}, flag.Type) {
		return flag.Type
	}
	return "string"
}

func formatFlagDescription(flag engine.Flag) string {
	switch {
	case flag.Type == "content":
		return flag.Description + " (the content itself, as a JSON value or as the file's text; never a path)"
	case flag.Type == "pair":
		return flag.Description + " (NAME=VALUE)"
	case flag.Default != "":
		return flag.Description + " (default " + flag.Default + ")"
	}
	return flag.Description
}
