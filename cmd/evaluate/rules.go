package main

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/report"
)

const rulesHelp = `List the rules: all of them, or those whose id, gate or pack matches a GLOB.

Usage:
  evaluate rules [flags] [GLOB...]

Examples:
  evaluate rules skills/name
  evaluate rules --format markdown ucagent
`

const explainHelp = `Print a rule's description, level, source and fix.

Usage:
  evaluate explain [flags] RULE
`

func runRules(args []string) error {
	c := newCommand("evaluate rules", rulesHelp)
	c.addPolicyFlag()
	c.addPlainRegoFlags()
	c.addRootFlag(&engine.CheckRequest{})
	format := c.addFormatFlag("text", "json", "markdown")
	if err := c.parseFlags(args); err != nil {
		return err
	}
	globs := c.Args()
	if len(globs) == 0 {
		globs = []string{"*"}
	}
	rules, err := c.findRules(globs)
	if err != nil {
		return err
	}
	switch *format {
	case "json":
		return printJSON(map[string][]engine.Rule{"rules": rules})
	case "markdown":
		_, err = fmt.Print(formatRuleReference(rules))
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, rule := range rules {
		fmt.Fprintf(table, "%s\t%s\t%s\n", report.Printable(rule.ID), rule.Level, report.Printable(rule.Title))
	}
	return table.Flush()
}

func runExplain(args []string) error {
	c := newCommand("evaluate explain", explainHelp)
	c.addPolicyFlag()
	c.addPlainRegoFlags()
	c.addRootFlag(&engine.CheckRequest{})
	if err := c.parseFlags(args); err != nil {
		return err
	}
	if c.NArg() != 1 {
		return c.newUsageError("expected exactly one rule")
	}
	rules, err := c.findRules(c.Args())
	if err != nil {
		return err
	}
	var sections []string
	for _, rule := range rules {
		sections = append(sections, formatExplanation(rule))
	}
	_, err = fmt.Print(strings.Join(sections, "\n"))
	return err
}

func (c *command) findRules(globs []string) ([]engine.Rule, error) {
	eng, err := c.loadEngine()
	if err != nil {
		return nil, err
	}
	var rules []engine.Rule
	for _, glob := range globs {
		matched, err := eng.Rules(glob)
		if err != nil {
			return nil, err
		}
		isDuplicate := func(rule engine.Rule) bool { return slices.Contains(rules, rule) }
		rules = append(rules, slices.DeleteFunc(matched, isDuplicate)...)
	}
	return rules, nil
}

func formatExplanation(rule engine.Rule) string {
	lines := []string{rule.ID + ": " + rule.Title, ""}
	if rule.Description != "" {
		lines = append(lines, strings.Split(rule.Description, "\n")...)
		lines = append(lines, "")
	}
	lines = append(lines,
		fmt.Sprintf("Level:   %s (%s)", rule.Level, rule.Strength),
		fmt.Sprintf("Source:  %s (authority %s)", rule.Source.Title, rule.Source.Authority))
	if rule.Source.URL != "" {
		lines = append(lines, "         "+rule.Source.URL)
	}
	if rule.Fix != "" {
		lines = append(lines, "Fix:     "+rule.Fix)
	}
	return joinPrintableLines(lines)
}

// formatRuleReference returns a Markdown document, with a section for each gate.
func formatRuleReference(rules []engine.Rule) string {
	var markdown strings.Builder
	var packs []string
	for _, rule := range rules {
		packs = append(packs, path.Dir(path.Dir(rule.ID)))
	}
	fmt.Fprintf(&markdown, "# Rules: %s\n\n", strings.Join(slices.Compact(packs), ", "))
	markdown.WriteString("Generated from each rule's METADATA by `evaluate rules --format markdown`.\n")
	gate := ""
	for _, rule := range rules {
		if path.Dir(rule.ID) != gate {
			gate = path.Dir(rule.ID)
			fmt.Fprintf(&markdown, "\n## %s\n", gate)
		}
		source := rule.Source.Title
		if rule.Source.URL != "" {
			source = "[" + source + "](" + rule.Source.URL + ")"
		}
		fmt.Fprintf(&markdown, "\n### %s\n\n%s\n\n- Level: %s (%s)\n- Source: %s, authority %s\n",
			rule.ID, strings.TrimSpace("**"+rule.Title+".** "+rule.Description),
			rule.Level, rule.Strength, source, rule.Source.Authority)
		if rule.Fix != "" {
			fmt.Fprintf(&markdown, "- Fix: %s\n", rule.Fix)
		}
	}
	return markdown.String()
}
