package hosts_test

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// object is a JSON object of a model's protocol.
type object = map[string]any

// step is one response of the model: a call of tool, or else text.
type step struct {
	text, namespace, tool string
	// A call has either arguments or rawInput, which only the protocol OpenAI Responses supports.
	arguments object
	rawInput  string
}

// mockModel replays scripts. A conversation gets the script NAME if its last marker in a user message is SCRIPT:NAME.
type mockModel struct {
	mutex   sync.Mutex
	scripts map[string][]step
	// requests has the bodies of the requests of each script.
	requests      map[string][]string
	responseCount int
}

// modelRequest has the fields that select a script, in all protocols.
type modelRequest struct {
	Messages []jsontext.Value `json:"messages"`
	Input    []jsontext.Value `json:"input"`
	Contents []jsontext.Value `json:"contents"`
	Tools    []jsontext.Value `json:"tools"`
}

var scriptMarker = regexp.MustCompile(`SCRIPT:(\w+)`)

// findScriptName returns "" for a request without tools, such as one for the title of a session.
func findScriptName(body []byte) (name string, err error) {
	var request modelRequest
	if err := json.Unmarshal(body, &request); err != nil {
		return "", err
	}
	hasTools := len(request.Tools) > 0
	for _, item := range slices.Concat(request.Messages, request.Input, request.Contents) {
		var header struct {
			Role string `json:"role"`
			Type string `json:"type"`
		}
		if err := json.Unmarshal(item, &header); err != nil {
			return "", err
		}
		hasTools = hasTools || header.Type == "additional_tools"
		if header.Role == "user" || header.Type == "agent_message" {
			for _, match := range scriptMarker.FindAllSubmatch(item, -1) {
				name = string(match[1])
			}
		}
	}
	if !hasTools {
		return "", nil
	}
	return name, nil
}

// takeStep records a request, and returns the next step of its script with a unique number.
func (m *mockModel) takeStep(scriptName string, body []byte) (next step, responseNumber int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.requests[scriptName] = append(m.requests[scriptName], string(body))
	m.responseCount++
	remaining := m.scripts[scriptName]
	if len(remaining) == 0 {
		return step{text: "done"}, m.responseCount
	}
	m.scripts[scriptName] = remaining[1:]
	return remaining[0], m.responseCount
}

// hasReceived reports whether the host sent text in a conversation of the script scriptName.
func (m *mockModel) hasReceived(scriptName, text string) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.ContainsFunc(m.requests[scriptName], func(body string) bool { return strings.Contains(body, text) })
}

func (m *mockModel) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	var stream protocol
	for suffix, candidate := range protocolsByPathSuffix {
		if strings.HasSuffix(request.URL.Path, suffix) {
			stream = candidate
		}
	}
	body, err := io.ReadAll(request.Body)
	if err != nil || stream == nil || request.Method != http.MethodPost {
		http.NotFound(response, request)
		return
	}
	scriptName, err := findScriptName(body)
	if err != nil {
		http.Error(response, err.Error(), http.StatusBadRequest)
		return
	}
	response.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(response, stream(m.takeStep(scriptName, body))) // the host has closed the connection
}
