// Package ucagent reads UCAgent's configuration as UCAgent does. It substitutes environment variables in the raw text,
// parses YAML 1.1, follows includes, merges the files (some keys are edits), and substitutes placeholders.
package ucagent
