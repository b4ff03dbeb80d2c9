package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"path"

	"github.com/rulegate/evaluate/engine"
)

// Check a workspace with the built-in packs.
func Example() {
	rules, err := engine.New(engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := rules.Check(context.Background(), engine.CheckRequest{Root: "../testscripts/workspaces/skills"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict)
	for _, found := range result.Findings {
		fmt.Printf("%s:%d: %s: %s\n", path.Base(found.Path), found.Line, found.Level, found.Message)
	}
	// Output:
	// pass
	// SKILL.md:3: warning: YAML drops "#releases." from the description
}

// Add plain Rego to the built-in packs.
func ExampleNew() {
	rules, err := engine.New(engine.Options{Policies: []string{"../testscripts/workspaces/plain/policy"}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := rules.Check(context.Background(), engine.CheckRequest{Root: "../testscripts/workspaces/plain"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, result.Findings[0].Rule, result.Findings[0].Message)
	// Output: fail policy/main/deny_latest web uses the latest tag
}

func ExampleEngine_Ask() {
	rules, err := engine.New(engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := rules.Ask(context.Background(), engine.Request{
		Name:  "mathmod.route",
		Root:  "../testscripts/workspaces/mathmod",
		Flags: map[string][]string{"question": {"Q1"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	var route struct {
		Methods []struct {
			ID    string  `json:"id"`
			Score float64 `json:"score"`
		} `json:"methods"`
	}
	if err := json.Unmarshal(answer.JSON, &route); err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Failed, route.Methods)
	// Output: false [{arima 5} {exp-smoothing 5}]
}

func ExampleEngine_Rules() {
	rules, err := engine.New(engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	found, err := rules.Rules("skills/agent")
	if err != nil {
		log.Fatal(err)
	}
	for _, rule := range found {
		fmt.Println(rule.ID, rule.Level)
	}
	// Output:
	// skills/agent/invalid-frontmatter error
	// skills/agent/missing-field error
	// skills/agent/duplicate-name warning
}
