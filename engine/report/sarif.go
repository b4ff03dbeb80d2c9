package report

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// GitHub rejects a log with more results or longer descriptions, or one over 10 MB when it is compressed.
const (
	maxResults           = 25_000
	maxDescriptionLength = 1024
	maxResultBytes       = 9 << 20 // counts only messages and paths, since the rest compresses well
)

const sarifSchemaURL = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

var sarifSignature = signature{
	head: `\{"\$schema":"[^"]*sarif[^"]*","version":"[\d.]+","runs":\[\{"tool":\{"driver":\{"name":"` + toolName + `",`,
	tail: `\]\}`,
}

// WriteSARIF writes a SARIF 2.1.0 log that GitHub accepts. The errors come first.
// Findings that exceed GitHub's limits are omitted, and a notification gives their count.
// It reads the files of the findings, since GitHub's fingerprint is a hash of their lines.
func (r *Report) WriteSARIF(w io.Writer) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: make([]sarifResult, 0, min(len(r.Findings), maxResults))}
	driver := &run.Tool.Driver
	driver.Name = toolName
	ruleIndexes := map[string]int{}
	fingerprintCounts := map[string]int{}
	resultBytes := 0
	findings := r.sortFindingsByLevel()
	lineHashes := hashFindingLines(findings[:min(len(findings), maxResults)])
	for _, f := range findings {
		result := r.buildSARIFResult(f)
		resultBytes += len(result.Message.Text) + len(f.uploadPath())
		if resultBytes > maxResultBytes || len(run.Results) == maxResults {
			break
		}
		if _, ok := ruleIndexes[f.Rule]; !ok {
			ruleIndexes[f.Rule] = len(driver.Rules)
			driver.Rules = append(driver.Rules, r.buildSARIFRule(f.Rule))
		}
		fingerprintCounts[f.Fingerprint]++
		result.RuleIndex = ruleIndexes[f.Rule]
		result.Fingerprints.Finding = f.Fingerprint + ":" + strconv.Itoa(fingerprintCounts[f.Fingerprint])
		result.Fingerprints.LineHash = result.Fingerprints.Finding // GitHub computes none for a line that does not exist
		if lineIndex := max(f.Line, 1) - 1; lineIndex < len(lineHashes[f.Path]) {
			result.Fingerprints.LineHash = lineHashes[f.Path][lineIndex]
		}
		run.Results = append(run.Results, result)
	}
	notifications := r.buildSARIFNotifications(len(r.Findings) - len(run.Results))
	run.Invocations = []sarifInvocation{{Successful: true, Notifications: notifications}}
	log := sarifLog{Schema: sarifSchemaURL, Version: "2.1.0", Runs: []sarifRun{run}}
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true)), &log)
}

func (r *Report) buildSARIFRule(id string) sarifRule {
	rule := r.Rules[id]
	title := cmp.Or(rule.Title, id)
	description := cmp.Or(rule.Description, title)
	descriptor := sarifRule{
		ID:    id,
		Short: sarifText{truncateText(title, maxDescriptionLength)},
		Full:  sarifText{truncateText(description, maxDescriptionLength)},
		Help:  sarifText{cmp.Or(rule.Fix, description)},
	}
	if helpURL, err := url.Parse(rule.URL); err == nil && helpURL.IsAbs() {
		descriptor.HelpURI = helpURL.String()
	}
	return descriptor
}

func (r *Report) buildSARIFResult(f *Finding) sarifResult {
	const maxMessageLength = 4096
	text := cmp.Or(f.Message, f.Rule)
	if f.Fix != "" && f.Fix != r.Rules[f.Rule].Fix { // the rule's default fix is in its descriptor
		text += "\nFix: " + f.Fix
	}
	text = escapeSARIFMessage(truncateText(text, maxMessageLength))
	result := sarifResult{RuleID: f.Rule, Level: f.Level, Message: sarifText{text}}
	line, column := max(f.Line, 1), max(f.Column, 1)
	endColumn := max(column, utf8.RuneCountInString(f.Excerpt)) + 1
	location := &result.Locations[0].Physical
	location.Artifact.URI = formatArtifactURI(f.uploadPath())
	location.Region = sarifRegion{StartLine: line, StartColumn: column, EndLine: line, EndColumn: endColumn}
	return result
}

func formatArtifactURI(filePath string) string {
	uri := url.URL{Path: filePath}
	if path.IsAbs(filePath) {
		uri.Scheme = "file"
		return uri.String()
	}
	// In a relative reference, an unescaped colon could be parsed as the end of a scheme.
	return strings.ReplaceAll(strings.TrimPrefix(uri.String(), "./"), ":", "%3A")
}

func (r *Report) buildSARIFNotifications(omittedCount int) []sarifNotification {
	var notifications []sarifNotification
	if omittedCount > 0 {
		text := fmt.Sprintf("This log is truncated to GitHub's limits, and omits %s.",
			message.FormatCount(omittedCount, "finding"))
		notifications = append(notifications, sarifNotification{Warning, sarifText{text}})
	}
	for _, gate := range r.countSubjectsByGate() {
		if gate.Blocked > 0 {
			text := fmt.Sprintf("The gate %s was blocked for %s.", gate.ID, message.FormatCount(gate.Blocked, "subject"))
			notifications = append(notifications, sarifNotification{Warning, sarifText{text}})
		}
	}
	return notifications
}

var placeholderPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[0-9]+\}`) })

// escapeSARIFMessage escapes text if a SARIF viewer would parse part of it as a link or a placeholder.
func escapeSARIFMessage(text string) string {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	if strings.Contains(text, "{") && placeholderPattern().MatchString(text) {
		text = strings.NewReplacer("{", "{{", "}", "}}").Replace(text)
	}
	return text
}

// truncateText shortens text to maxLength characters, including the ellipsis.
func truncateText(text string, maxLength int) string {
	if len(text) <= maxLength || utf8.RuneCountInString(text) <= maxLength {
		return text
	}
	return string([]rune(text)[:maxLength-1]) + "…"
}
