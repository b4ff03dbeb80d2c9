//go:build bench

package bench

import (
	"bytes"
	"encoding/json/v2"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

var (
	evaluateBinary = flag.String("evaluate", "", "the evaluate binary")
	conftestBinary = flag.String("conftest", "", "the conftest binary")
	isMeter        = flag.Bool("meter", false, "run the request on standard input, and print its measurements")
)

// invocation is one command line.
type invocation struct {
	Dir, Stdin string
	Argv       []string
}

func newEvaluateInvocation(dir string, args ...string) invocation {
	return invocation{Dir: dir, Argv: append([]string{*evaluateBinary}, args...)}
}

// measurement is the median time and peak memory of an invocation. Output is the file with its last output.
type measurement struct {
	Milliseconds, Mebibytes float64
	Output                  string
}

// meterRequest lists invocations that are interleaved, so that a change in system load affects all of them equally.
type meterRequest struct {
	Rounds    int
	Calls     []invocation
	OutputDir string
}

func TestMain(m *testing.M) {
	flag.Parse()
	if !*isMeter {
		os.Exit(m.Run())
	}
	if err := runMeter(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// measureInvocations delegates to a new process, since a child inherits the peak memory of its parent.
func measureInvocations(t *testing.T, rounds int, calls ...invocation) (measurements []measurement) {
	t.Helper()
	encoded, err := json.Marshal(meterRequest{rounds, calls, t.TempDir()})
	requireNoError(t, err)
	meter := exec.CommandContext(t.Context(), os.Args[0], "-meter")
	meter.Stdin, meter.Stderr = bytes.NewReader(encoded), os.Stderr
	answer, err := meter.Output()
	requireNoError(t, err)
	requireNoError(t, json.Unmarshal(answer, &measurements))
	return measurements
}

func runMeter() error {
	var request meterRequest
	if err := json.UnmarshalRead(os.Stdin, &request); err != nil {
		return err
	}
	measurements := make([]measurement, len(request.Calls))
	times, peaks := make([][]float64, len(measurements)), make([][]float64, len(measurements))
	for range request.Rounds {
		for i, call := range request.Calls {
			sample, err := call.run(filepath.Join(request.OutputDir, strconv.Itoa(i)))
			if err != nil {
				return fmt.Errorf("%v: %w", call.Argv, err)
			}
			times[i] = append(times[i], sample.Milliseconds)
			peaks[i] = append(peaks[i], sample.Mebibytes)
			measurements[i] = measurement{computeMedian(times[i]), computeMedian(peaks[i]), sample.Output}
		}
	}
	return json.MarshalWrite(os.Stdout, measurements)
}

func (c invocation) run(output string) (measurement, error) {
	file, err := os.Create(output)
	if err != nil {
		return measurement{}, err
	}
	defer file.Close()
	command := exec.Command(c.Argv[0], c.Argv[1:]...) //nolint:noctx // the meter ends with its test
	command.Dir, command.Stdout, command.Stderr = c.Dir, file, os.Stderr
	if c.Stdin != "" {
		command.Stdin = strings.NewReader(c.Stdin)
	}
	elapsed := measureTime(func() { err = command.Run() })
	if err != nil && command.ProcessState.ExitCode() != 1 {
		return measurement{}, err
	}
	kibibytes := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" { // macOS reports bytes
		kibibytes /= 1024
	}
	return measurement{elapsed, kibibytes / 1024, output}, nil
}

func measureTime(work func()) (milliseconds float64) {
	start := time.Now()
	work()
	return time.Since(start).Seconds() * 1000
}

// measureWarm times work in this process, after a first round that compiles the policies.
func measureWarm(rounds int, work func()) (milliseconds float64) {
	work()
	times := make([]float64, rounds)
	for i := range times {
		times[i] = measureTime(work)
	}
	return computeMedian(times)
}

// measureWithBaseline alternates an invocation with peerWork in this process.
// It returns the invocation's measurement, and the median time of peerWork.
func measureWithBaseline(
	t *testing.T, rounds int, call invocation, peerWork func(),
) (last measurement, milliseconds float64) {
	t.Helper()
	var times, peerTimes []float64
	for range rounds {
		last = measureInvocations(t, 1, call)[0]
		times = append(times, last.Milliseconds)
		peerTimes = append(peerTimes, measureTime(peerWork))
	}
	last.Milliseconds = computeMedian(times)
	return last, computeMedian(peerTimes)
}

func computeMedian(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func (c measurement) String() string {
	return fmt.Sprintf("%.1f ms | %.0f MiB", c.Milliseconds, c.Mebibytes)
}

// printTableHeader starts a Markdown table.
func printTableHeader(columns ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func readJSONFile[T any](tb testing.TB, name string) (value T) {
	tb.Helper()
	content, err := os.ReadFile(name)
	requireNoError(tb, err)
	requireNoError(tb, json.Unmarshal(content, &value, json.MatchCaseInsensitiveNames(true)))
	return value
}

func requireNoError(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
