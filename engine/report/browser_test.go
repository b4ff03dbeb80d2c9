package report

import (
	"bufio"
	"encoding/json/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// browser drives Chromium over its debugging pipe, so it opens no port.
type browser struct {
	t        *testing.T
	requests *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func findBrowser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	if os.Getenv("REQUIRE_BROWSER") != "" {
		t.Fatal("chromium is not on PATH")
	}
	t.Skip("SKIPPED: the tests of the HTML report, since chromium is not on PATH")
	return ""
}

// go test does not list skipped tests, so "make test" prints this one's reason.
func TestBrowserIsInstalled(t *testing.T) { findBrowser(t) }

func newBrowser(t *testing.T) *browser {
	t.Helper()
	program := findBrowser(t)
	profile := must(os.MkdirTemp("", "chromium")) //nolint:usetesting // child processes may write to it during cleanup
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	childInput, requests, _ := os.Pipe()
	replies, childOutput, _ := os.Pipe()
	command := exec.CommandContext(t.Context(), program, args...)
	command.ExtraFiles = []*os.File{childInput, childOutput}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = childInput.Close(), childOutput.Close() // the child has its own descriptors
	t.Cleanup(func() {
		_ = command.Wait() // it was killed
		_ = os.RemoveAll(profile)
	})
	_ = replies.SetReadDeadline(time.Now().Add(3 * time.Minute))
	b := &browser{t: t, requests: requests, replies: bufio.NewReader(replies)}
	target := b.callMethod("Target.createTarget", object{"url": "about:blank"})["targetId"]
	b.session = b.callMethod("Target.attachToTarget", object{"targetId": target, "flatten": true})["sessionId"].(string)
	b.callMethod("Page.enable", object{})
	return b
}

type object = map[string]any

type reply struct {
	ID            int
	Method        string
	Result, Error object
}

func (b *browser) readReply() (r reply) {
	message, err := b.replies.ReadBytes(0)
	if err != nil || json.Unmarshal(message[:len(message)-1], &r, json.MatchCaseInsensitiveNames(true)) != nil ||
		r.Error != nil {
		b.t.Fatalf("the browser replied %q (%v)", message, err)
	}
	return r
}

func (b *browser) callMethod(method string, params object) object {
	b.lastID++
	request := object{"id": b.lastID, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	must(b.requests.Write(append(must(json.Marshal(request)), 0)))
	for {
		r := b.readReply()
		if r.ID == b.lastID {
			return r.Result
		}
	}
}

func (b *browser) openReport(r *Report) {
	page := url.URL{Scheme: "file", Path: filepath.Join(b.t.TempDir(), "report.html")}
	if err := os.WriteFile(page.Path, []byte(renderReport(b.t, r.WriteHTML)), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.callMethod("Page.navigate", object{"url": page.String()})
	for b.evaluateScript(`location.href + document.readyState`) != page.String()+"complete" {
		time.Sleep(10 * time.Millisecond)
	}
}

func (b *browser) evaluateScript(script string) string {
	result := b.callMethod("Runtime.evaluate", object{"expression": "String(" + script + ")"})
	failure := result["exceptionDetails"]
	if failure != nil {
		b.t.Fatalf("%s: %v", script, failure)
	}
	return result["result"].(object)["value"].(string)
}

func (b *browser) expectValue(script, expected string) {
	b.t.Helper()
	got := b.evaluateScript(script)
	if got != expected {
		b.t.Errorf("%s is %q, expected %q", script, got, expected)
	}
}

func (b *browser) clickElement(selector string) {
	b.evaluateScript("document.querySelector(`" + selector + "`).click()")
}

func (b *browser) typeSearchText(text string) {
	b.evaluateScript(`document.getElementById("search").focus()`)
	b.callMethod("Input.insertText", object{"text": text})
}
