package mcp_test

import (
	"context"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/mcp"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	requireNoError(t, os.MkdirAll(filepath.Dir(name), 0o750))
	requireNoError(t, os.WriteFile(name, []byte(content), 0o600))
}

// server is an MCP server that runs in an empty temporary directory, which is the current directory.
type server struct {
	engine *engine.Engine
	in     io.WriteCloser
	out    io.ReadCloser
	stop   context.CancelFunc
	done   chan struct{}
}

func startServer(t *testing.T, pack string) *server {
	t.Helper()
	return startServerIn(t, t.TempDir(), "testdata", mcp.Options{Pack: pack})
}

func startServerIn(t *testing.T, dir, policyDir string, options mcp.Options) *server {
	t.Helper()
	policies, err := filepath.Abs(policyDir)
	requireNoError(t, err)
	eng, err := engine.New(engine.Options{Policies: []string{policies}, Reloads: true})
	requireNoError(t, err)
	t.Chdir(dir)
	requests, in := io.Pipe()
	out, responses := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	srv := &server{eng, in, out, stop, make(chan struct{})}
	go func() {
		defer close(srv.done)
		if err := mcp.Serve(ctx, eng, options, requests, responses); err != nil {
			t.Error(err)
		}
		_ = responses.Close()
	}()
	t.Cleanup(func() {
		stop()
		<-srv.done
	})
	return srv
}

// client is an SDK client that is connected to server.
type client struct {
	*server
	*sdk.ClientSession
	t *testing.T
}

func connectClient(t *testing.T, pack string) client {
	t.Helper()
	return connectTo(t, startServer(t, pack), newSDKClient(nil), "")
}

func newSDKClient(options *sdk.ClientOptions) *sdk.Client {
	return sdk.NewClient(&sdk.Implementation{Name: "test"}, options)
}

// connectTo uses the latest protocol version if protocolVersion is "".
func connectTo(t *testing.T, srv *server, sdkClient *sdk.Client, protocolVersion string) client {
	t.Helper()
	transport := &sdk.IOTransport{Reader: srv.out, Writer: srv.in}
	session, err := sdkClient.Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: protocolVersion})
	requireNoError(t, err)
	return client{srv, session, t}
}

// callTool returns the text of a result, after checking that any structured content is equal to it.
func (c client) callTool(name, arguments string) (text string, isError bool) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: name, Arguments: jsontext.Value(arguments)})
	requireNoError(c.t, err)
	text = result.Content[0].(*sdk.TextContent).Text
	decoder := jsonv1.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // The SDK's client decodes the numbers of structured content as json.Number.
	var parsed any
	if jsontext.Value(text).IsValid() { // An error message is not JSON, and has no structured content.
		requireNoError(c.t, decoder.Decode(&parsed))
	}
	if !reflect.DeepEqual(parsed, result.StructuredContent) {
		c.t.Errorf("%s: text %s differs from structured content %v", name, text, result.StructuredContent)
	}
	return text, result.IsError
}

func callAndDecode[T any](c client, name, arguments string) (decoded T) {
	c.t.Helper()
	text, isError := c.callTool(name, arguments)
	if isError {
		c.t.Fatalf("%s %s returned %s", name, arguments, text)
	}
	requireNoError(c.t, json.Unmarshal([]byte(text), &decoded, json.MatchCaseInsensitiveNames(true)))
	return decoded
}

func (c client) listTools() map[string]*sdk.Tool {
	tools := map[string]*sdk.Tool{}
	for tool, err := range c.Tools(c.t.Context(), nil) {
		requireNoError(c.t, err)
		tools[tool.Name] = tool
	}
	return tools
}
