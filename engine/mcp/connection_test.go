package mcp_test

import (
	"bufio"
	"context"
	"encoding/json/jsontext"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const initializeRequest = `{"jsonrpc":"2.0","id":0,"method":"initialize",` +
	`"params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}`

func TestServerRespondsToInvalidMessagesAndContinues(t *testing.T) {
	srv := startServer(t, "desk")
	responses := bufio.NewReader(srv.out)
	huge := `"params":{"name":"echo","arguments":{"page":"` + strings.Repeat("a", 16<<20) + `"}}`
	for _, exchange := range [][2]string{
		{"\uFEFF" + initializeRequest + "\r", `"id":0,"result"`},
		{"\n \nhello", `"id":null,"error":{"code":-32700`},
		{`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":`, `"id":1,"error":{"code":-32700`},
		{`{"method":"tools/call","params":{"name":"a","id":9}`, `"id":null,"error":{"code":-32700`},
		{`[{"jsonrpc":"2.0","id":2,"method":"ping"}]`, `"id":null,"error":{"code":-32600`},
		{`{"id":"a","method":"ping"}`, `"id":"a","error":{"code":-32600`},
		{`{"jsonrpc":"2.0","id":{},"method":"ping"}`, `"id":null,"error":{"code":-32600`},
		{`{"jsonrpc":"2.0","id":3}`, `"id":3,"error":{"code":-32600`},
		{`{"jsonrpc":"2.0","id":4,"method":"none"}`, `"id":4,"error":{"code":-32601`},
		{`{"jsonrpc":"2.0","id":5,"method":"tools/call","params":null}`, `"id":5,"error"`},
		{`{"jsonrpc":"2.0","id":6,"method":"tools/call","params":{"name":5}}`, `"id":6,"error"`},
		{
			`{"jsonrpc":"2.0","id":7,"method":"ping","params":` + strings.Repeat("[", 1e5) + strings.Repeat("]", 1e5) + `}`,
			`"id":7,"error"`,
		},
		{
			`{"jsonrpc":"2.0","id":8,"method":"tools/call",` + huge + `}`,
			`"id":8,"error":{"code":-32600,"message":"the message is longer than 16 MiB`,
		},
		{`{"method":"tools/call",` + huge + `,"jsonrpc":"2.0","id":9}`, `"id":9,"error":{"code":-32600`},
		{
			`{"jsonrpc":"2.0","id":10,"method":"tools/call","params":{"name":"echo","arguments":{"page":"` + "\xff" + `"}}}`,
			`invalid UTF-8`,
		},
		{
			`{"jsonrpc":"2.0","method":"notifications/cancelled","params":5}` + "\n" + `{"jsonrpc":"2.0","id":11,"method":"ping"}`,
			`"id":11,"result"`,
		},
		{
			`{"jsonrpc":"2.0","id":12,"method":"tools/call","params":{"name":"echo","arguments":{"share":12345678901234567890}}}`,
			`"share":12345678901234567890,`,
		},
	} {
		_, err := io.WriteString(srv.in, exchange[0]+"\n")
		requireNoError(t, err)
		if got, err := responses.ReadString('\n'); err != nil || !strings.Contains(got, exchange[1]) {
			t.Errorf("%.100s returned %.300s (%v)", exchange[0], got, err)
		}
	}
}

func TestServerRespondsToPendingCallAtEndOfInput(t *testing.T) {
	srv := startServer(t, "desk")
	_, err := io.WriteString(srv.in, initializeRequest)
	requireNoError(t, errors.Join(err, srv.in.Close()))
	if got, err := io.ReadAll(srv.out); err != nil || !strings.Contains(string(got), `"serverInfo":{"name":"desk"`) {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestParallelCallsLoseNoUpdate(t *testing.T) {
	const callCount = 20
	c := connectClient(t, "desk")
	writeFile(t, "total.json", `{"total": 0}`)
	var group sync.WaitGroup
	for range callCount {
		group.Go(func() { c.callTool("work", `{"action": "add"}`) })
	}
	group.Wait()
	got := callAndDecode[struct{ Total int }](c, "work", `{"action": "add"}`)
	if got.Total != callCount+1 {
		t.Errorf("the total is %d", got.Total)
	}
	writeFile(t, "total.json", `{"total": 70}`)
	got = callAndDecode[struct{ Total int }](c, "work", `{"action": "add"}`)
	if got.Total != 71 {
		t.Errorf("after an edit, the total is %d", got.Total)
	}
}

func TestChildProcessIsKilledWhenCallEnds(t *testing.T) {
	for _, ending := range []string{"cancellation", "end of input", "signal"} {
		t.Run(ending, func(t *testing.T) {
			c := connectClient(t, "desk")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				arguments := jsontext.Value(`{"script": "echo $$ > pid; exec sleep 600"}`)
				_, _ = c.CallTool(ctx, &sdk.CallToolParams{Name: "start", Arguments: arguments})
			}()
			pid := 0
			waitUntil(t, func() bool {
				text, _ := os.ReadFile("pid")
				pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
				return pid != 0
			})
			got := callAndDecode[struct{ Printed string }](c, "start", `{"script": "cat; echo beside"}`)
			if got.Printed != "beside\n" {
				t.Errorf("a second run printed %q", got.Printed)
			}
			switch ending {
			case "cancellation":
				cancel()
			case "end of input":
				requireNoError(t, c.in.Close())
			case "signal":
				c.stop()
			}
			waitUntil(t, func() bool { return syscall.Kill(pid, 0) != nil })
			if ending == "cancellation" {
				callAndDecode[any](c, "echo", `{}`)
			} else {
				<-c.done
			}
		})
	}
}

func waitUntil(t *testing.T, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the condition was still false after 1 minute")
		}
	}
}

func TestLongCallSendsProgressAndCancelledCallGetsNoResponse(t *testing.T) {
	srv := startServer(t, "desk")
	responses := bufio.NewReader(srv.out)
	for _, exchange := range [][2]string{
		{initializeRequest, `"id":0,"result"`},
		{
			`{"jsonrpc":"2.0","id":1,"method":"tools/call",` +
				`"params":{"name":"start","arguments":{"script":"sleep 600"},"_meta":{"progressToken":"token-1"}}}`,
			`"progressToken":"token-1"`,
		},
	} {
		_, err := io.WriteString(srv.in, exchange[0]+"\n")
		requireNoError(t, err)
		if got, err := responses.ReadString('\n'); err != nil || !strings.Contains(got, exchange[1]) {
			t.Fatalf("%s returned %s (%v)", exchange[0], got, err)
		}
	}
	_, err := io.WriteString(srv.in, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`+"\n")
	requireNoError(t, errors.Join(err, srv.in.Close()))
	if got, err := io.ReadAll(responses); err != nil || strings.Contains(string(got), `"id":1`) {
		t.Errorf("after the cancellation, got %s (%v)", got, err)
	}
}
