package tester

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/report"
	"github.com/rulegate/evaluate/engine/request"
)

// Request is the public [request.Test].
type Request = request.Test

// RunAll runs the tests on all cores, and writes their results to out in declaration order.
func (s *Suite) RunAll(ctx context.Context, request Request, out io.Writer) (passed bool, err error) {
	tests, err := s.selectTests(request.Run)
	if err == nil && request.Coverage {
		err = s.enableLineCoverage()
	}
	if err != nil {
		return false, err
	}
	outcomes := parallel.Map(tests, func(test Test) Outcome {
		if test.Skipped {
			return Outcome{}
		}
		return s.Run(ctx, test)
	})
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	var lines []string
	counts := map[testStatus]int{}
	for i, outcome := range outcomes {
		fmt.Fprint(os.Stderr, outcome.Printed)
		status := getStatus(tests[i], outcome)
		counts[status]++
		if status != statusPassed || request.Verbose {
			lines = append(lines, formatHeading(status, tests[i]))
			lines = append(lines, message.Indent(outcome.Failure)...)
		}
	}
	passed = counts[statusFailed] == 0
	if request.Coverage || request.Strict {
		gaps := s.Coverage.Gaps()
		lines = slices.Concat(lines, s.Coverage.formatLineCoverage(), gaps)
		if request.Strict && len(gaps) > 0 {
			passed = false
		}
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	for _, line := range append(lines, s.formatSummary(passed, counts, request.Run == "")) {
		if _, err := fmt.Fprintln(out, report.Printable(line)); err != nil {
			return false, err
		}
	}
	return passed, nil
}

// selectTests returns the tests whose names match pattern. It is an error if none of them would run.
func (s *Suite) selectTests(pattern string) ([]Test, error) {
	nameRegexp, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("invalid test name pattern: %w", err)
	}
	tests := slices.DeleteFunc(slices.Clone(s.Tests), func(test Test) bool { return !nameRegexp.MatchString(test.Name) })
	switch {
	case slices.ContainsFunc(tests, func(test Test) bool { return !test.Skipped }):
		return tests, nil
	case len(tests) > 0:
		return nil, errors.New("no test to run: each one starts with todo_")
	case len(s.Tests) > 0:
		return nil, fmt.Errorf("no test matches %s; an example of a test name is %s", message.Quote(pattern), s.Tests[0].Name)
	}
	return nil, errors.New("no test found: expected a test_ rule in NAME_test.rego, or a golden case NAME.txtar, " +
		"in a policy directory")
}

type testStatus string

const (
	statusPassed  testStatus = "passed"
	statusFailed  testStatus = "failed"
	statusSkipped testStatus = "skipped"
	statusUpdated testStatus = "updated"
)

func getStatus(test Test, outcome Outcome) testStatus {
	switch {
	case test.Skipped:
		return statusSkipped
	case len(outcome.Failure) > 0:
		return statusFailed
	case outcome.Updated:
		return statusUpdated
	}
	return statusPassed
}

func formatHeading(status testStatus, test Test) string {
	if test.Location == "" {
		return string(status) + ": " + test.Name
	}
	return fmt.Sprintf("%s: %s (%s)", status, test.Name, test.Location)
}

func (s *Suite) formatSummary(passed bool, counts map[testStatus]int, ranAllTests bool) string {
	var parts []string
	for _, status := range []testStatus{statusPassed, statusFailed, statusSkipped, statusUpdated} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	verdict := "FAIL"
	if passed {
		verdict = "PASS"
	}
	line := verdict + ": " + strings.Join(parts, ", ")
	ruleCount := len(s.Coverage.rules)
	if ruleCount > 0 && ranAllTests {
		line += fmt.Sprintf("; %d of %s tested both with and without findings",
			ruleCount-len(s.Coverage.Gaps()), message.FormatCount(ruleCount, "rule"))
	}
	return line
}
