package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"go.yaml.in/yaml/v4"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// CollectMetadata returns the METADATA blocks above a rule's bodies.
func CollectMetadata(bodies []*ast.Rule) (blocks []*ast.Annotations) {
	for _, body := range bodies {
		for _, block := range body.Annotations {
			isSameBlock := func(other *ast.Annotations) bool { return other.Location.Equal(block.Location) }
			if !slices.ContainsFunc(blocks, isSameBlock) {
				blocks = append(blocks, block)
			}
		}
	}
	return blocks
}

// ApplyMetadata sets a rule's title, description and fix from its METADATA.
func (r *Rule) ApplyMetadata(metadata *ast.Annotations) {
	r.Title = metadata.Title
	r.Description = strings.TrimSpace(metadata.Description)
	r.Fix = getCustomField(metadata, "fix")
}

func getCustomField(metadata *ast.Annotations, key string) string {
	text, _ := metadata.Custom[key].(string)
	return strings.TrimSpace(text)
}

// loadMetadata fills a rule from its METADATA. An error has the line of the invalid key.
func (c *Catalog) loadMetadata(pack *Pack, rule *Rule, bodies []*ast.Rule) error {
	blocks := CollectMetadata(bodies)
	if len(blocks) != 1 {
		return rego.Errorf(rule.Location,
			"the rule %s has %d METADATA blocks, and needs exactly one: a comment above it that starts with \"# METADATA\"",
			rule.ID, len(blocks))
	}
	rule.ApplyMetadata(blocks[0])
	rule.SourceID = getCustomField(blocks[0], "source")
	var key string
	var err error
	if !pack.root.isPrevalidated {
		key, err = checkMetadataKeys(blocks[0], listBlockComments(blocks[0], bodies))
	}
	if err == nil {
		key, err = c.rateRule(pack, rule, getCustomField(blocks[0], "strength"))
	}
	if err == nil {
		return nil
	}
	location := rule.Location
	for _, comment := range listBlockComments(blocks[0], bodies) {
		if strings.HasPrefix(strings.TrimSpace(string(comment.Text)), key+":") {
			location = comment.Location
		}
	}
	return rego.Errorf(location, "the rule %s %w", rule.ID, err)
}

// listBlockComments returns the lines of a block below "# METADATA".
func listBlockComments(block *ast.Annotations, bodies []*ast.Rule) (lines []*ast.Comment) {
	i := slices.IndexFunc(bodies, func(body *ast.Rule) bool { return body.Location.File == block.Location.File })
	for _, comment := range bodies[max(i, 0)].Module.Comments {
		if comment.Location.Row == block.Location.Row+len(lines)+1 {
			lines = append(lines, comment)
		}
	}
	return lines
}

// checkMetadataKeys returns a key that is misspelt, misplaced or missing. OPA ignores unknown keys.
func checkMetadataKeys(block *ast.Annotations, lines []*ast.Comment) (key string, err error) {
	var source []byte
	for _, line := range lines {
		source = append(append(source, line.Text...), '\n')
	}
	var fields map[string]any
	_ = yaml.Unmarshal(source, &fields) // OPA has parsed the same text
	opaKeys := []string{
		"authors", "compile", "custom", "description", "entrypoint", "labels", "organizations", "related_resources",
		"schemas", "scope", "title",
	}
	customKeys := []string{"strength", "source", "fix"}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if slices.Contains(customKeys, key) {
			return key, fmt.Errorf("has %q at the top of its METADATA; indent it under \"custom:\"", key)
		}
		nearest := message.FindNearest(key, opaKeys)
		if nearest != key && nearest != "" {
			return key, fmt.Errorf("has an %w", message.NewUnknownNameError("METADATA key", key, opaKeys))
		}
	}
	if block.Title == "" {
		return "title", errors.New("needs a title in its METADATA")
	}
	for _, required := range customKeys {
		if getCustomField(block, required) != "" {
			continue
		}
		nearest := message.FindNearest(required, slices.Collect(maps.Keys(block.Custom)))
		if nearest != "" && !slices.Contains(customKeys, nearest) {
			return nearest, fmt.Errorf("has an %w", message.NewUnknownNameError("METADATA key", nearest, []string{required}))
		}
		return "custom", fmt.Errorf("needs a %s under \"custom:\" in its METADATA", required)
	}
	return "", nil
}

// rateRule sets a rule's source and rating. With an error, it returns the METADATA key that caused it.
func (c *Catalog) rateRule(pack *Pack, rule *Rule, declaredStrength string) (key string, err error) {
	if rule.Title == "" || rule.Fix == "" {
		return "custom", errors.New("needs a title in its METADATA, and a fix under custom")
	}
	sources, err := c.loadSources(pack)
	if err != nil {
		return "source", fmt.Errorf("cites a source, but %w", err)
	}
	var isDeclared bool
	if rule.Source, isDeclared = sources[rule.SourceID]; !isDeclared {
		err := message.NewUnknownNameError("source", rule.SourceID, slices.Sorted(maps.Keys(sources)))
		return "source", fmt.Errorf("cites an %w", err)
	}
	if rule.Rating, err = c.Verdict.RateStrength(declaredStrength, rule.Source.Authority); err != nil {
		return "strength", fmt.Errorf("has an %w", err)
	}
	if rule.Strength != declaredStrength {
		return "strength", fmt.Errorf("claims %s, but its source %q has authority %s, which allows at most %s",
			declaredStrength, rule.SourceID, rule.Source.Authority, rule.Strength)
	}
	return "", nil
}
