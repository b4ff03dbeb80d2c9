package main

import (
	"strings"

	"github.com/rulegate/evaluate/engine/install"
)

// expandHostPlaceholders replaces {host names}, {host choices} and {host titles} in text with the supported hosts.
func expandHostPlaceholders(text string) string {
	var names, titles []string
	for _, host := range install.Hosts() {
		names = append(names, host.Name)
		titles = append(titles, host.Title)
	}
	text = strings.ReplaceAll(text, "{host names}", joinAlternatives(names))
	text = strings.ReplaceAll(text, "{host choices}", strings.Join(names, "|"))
	return strings.ReplaceAll(text, "{host titles}", joinAlternatives(titles))
}

// joinAlternatives returns "a, b or c". items has at least two elements.
func joinAlternatives(items []string) string {
	lastIndex := len(items) - 1
	return strings.Join(items[:lastIndex], ", ") + " or " + items[lastIndex]
}
