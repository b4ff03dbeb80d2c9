package mcp

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
)

const (
	maxMessageBytes = 16 * limits.Mebibyte
	tailBytes       = 512
)

// line is one message from the client. If it exceeds maxMessageBytes, only its start and its last tailBytes are kept.
type line struct {
	text, tail []byte
	tooLong    bool
}

func readLine(in *bufio.Reader) (line, error) {
	var result line
	for {
		chunk, err := in.ReadSlice('\n')
		if len(result.text)+len(chunk) > maxMessageBytes {
			result.tooLong = true
		}
		if !result.tooLong {
			result.text = append(result.text, chunk...)
		}
		result.tail = sliceTail(append(result.tail, sliceTail(chunk)...))
		if !errors.Is(err, bufio.ErrBufferFull) {
			result.text = bytes.TrimSpace(bytes.TrimPrefix(result.text, []byte("\uFEFF")))
			return result, err
		}
	}
}

func sliceTail(text []byte) []byte { return text[max(0, len(text)-tailBytes):] }

// decodeMessage returns nil and no error for a blank line.
func (l line) decodeMessage() (jsonrpc.Message, *jsonrpc.Error) {
	if l.tooLong {
		return nil, newInvalidRequestError("the message is longer than " + limits.FormatSize(maxMessageBytes) +
			"; use the command line for a file of this size")
	}
	if len(l.text) == 0 {
		return nil, nil
	}
	// parseArguments reports invalid UTF-8 and duplicate keys, as errors of the tool.
	err := json.Unmarshal(l.text, new(jsontext.Value), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		reason := message.Truncate(strings.TrimPrefix(err.Error(), "jsontext: "))
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "the line is not JSON: " + reason}
	}
	if l.text[0] != '{' {
		return nil, newInvalidRequestError("a message must be one JSON object on a single line")
	}
	msg, err := jsonrpc.DecodeMessage(l.text)
	if response, ok := msg.(*jsonrpc.Response); ok && response.Result == nil && response.Error == nil {
		return nil, newInvalidRequestError("the message has no method")
	}
	if err != nil {
		return nil, newInvalidRequestError("the message is not JSON-RPC 2.0: " + message.Truncate(err.Error()))
	}
	return msg, nil
}

func newInvalidRequestError(text string) *jsonrpc.Error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: text}
}

// findID extracts the id of an invalid message, so that the client can match the error to its call.
// Clients put the id first or last.
func (l line) findID() jsontext.Value {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(l.text))
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '{' {
		return nil
	}
	for key, err := decoder.ReadToken(); err == nil && key.Kind() == '"'; key, err = decoder.ReadToken() {
		isID := key.String() == "id"
		value, err := decoder.ReadValue()
		if err != nil {
			break
		}
		if isID && (value.Kind() == '"' || value.Kind() == '0') {
			return value
		}
	}
	trailingID := regexp.MustCompile(`,\s*"id"\s*:\s*(0|[1-9]\d*|"[\w.:-]*")\s*(,\s*"jsonrpc"\s*:\s*"2.0"\s*)?}\s*$`)
	match := trailingID.FindSubmatch(l.tail)
	if match == nil || !l.tooLong { // an incomplete message may end with the id of a nested object
		return nil
	}
	return match[1]
}
