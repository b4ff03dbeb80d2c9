package mcp

import (
	"bufio"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// shutdownTimeout is how long pending calls may run after the end of the input.
const shutdownTimeout = 2 * time.Second

// connection is the stdio transport. The SDK's transport ends the session at the first invalid line;
// this one responds with an error and continues.
type connection struct {
	in        *bufio.Reader
	incoming  chan jsonrpc.Message
	stopped   <-chan struct{}
	closed    chan struct{}
	closeOnce sync.Once
	// readErr is the error that ended the input. It is set before incoming is closed.
	readErr error

	writeMutex sync.Mutex
	out        io.Writer

	// pendingIDs maps the id of each call that has not ended to whether it is cancelled, and pendingCalls counts them.
	pendingIDs   sync.Map
	pendingCalls sync.WaitGroup
}

func newConnection(in io.Reader, out io.Writer, stopped <-chan struct{}) *connection {
	const bufferSize = 64 << 10
	return &connection{
		in: bufio.NewReaderSize(in, bufferSize), out: out, stopped: stopped,
		incoming: make(chan jsonrpc.Message), closed: make(chan struct{}),
	}
}

func (c *connection) Connect(context.Context) (sdk.Connection, error) {
	go c.readMessages()
	return c, nil
}

func (c *connection) readMessages() {
	defer close(c.incoming)
	for c.readErr == nil {
		var next line
		next, c.readErr = readLine(c.in)
		message, rpcErr := next.decodeMessage()
		if rpcErr != nil {
			c.readErr = errors.Join(c.readErr, c.writeError(next.findID(), rpcErr))
		} else if message != nil {
			c.readErr = errors.Join(c.readErr, c.enqueueMessage(message))
		}
	}
	drained := make(chan struct{})
	go func() {
		c.pendingCalls.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(shutdownTimeout):
	}
}

func (c *connection) enqueueMessage(message jsonrpc.Message) error {
	request, isRequest := message.(*jsonrpc.Request)
	if isRequest && request.Method == "notifications/cancelled" {
		c.markCancelled(request.Params)
	}
	if isRequest && request.IsCall() {
		if _, isDuplicate := c.pendingIDs.LoadOrStore(request.ID, false); isDuplicate {
			return c.writeError(nil, newInvalidRequestError("a call with this id is pending"))
		}
		c.pendingCalls.Add(1)
	}
	select {
	case c.incoming <- message:
		return nil
	case <-c.closed:
		return io.EOF
	}
}

// markCancelled suppresses the response to the call that the params of a cancellation name, if it is pending.
func (c *connection) markCancelled(params jsontext.Value) {
	var cancellation struct {
		RequestID any `json:"requestId"`
	}
	if json.Unmarshal(params, &cancellation) != nil {
		return
	}
	if id, err := jsonrpc.MakeID(cancellation.RequestID); err == nil {
		c.pendingIDs.CompareAndSwap(id, false, true)
	}
}

// Read returns an error at the end of the input, which makes the SDK cancel the pending calls.
func (c *connection) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message, ok := <-c.incoming:
		if !ok {
			return nil, c.readErr
		}
		return message, nil
	case <-c.stopped:
	case <-c.closed:
	}
	return nil, io.EOF
}

func (c *connection) Write(_ context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		isCancelled, wasPending := c.pendingIDs.LoadAndDelete(response.ID)
		if wasPending {
			defer c.pendingCalls.Done()
		}
		if isCancelled == true {
			return nil
		}
	}
	return c.writeLine(jsonrpc.EncodeMessage(message))
}

// writeError responds to a message that is not passed to the SDK. An unknown id is written as null.
func (c *connection) writeError(id jsontext.Value, rpcErr *jsonrpc.Error) error {
	return c.writeLine(json.Marshal(struct {
		Version string         `json:"jsonrpc"`
		ID      jsontext.Value `json:"id"`
		Error   *jsonrpc.Error `json:"error"`
	}{"2.0", id, rpcErr}, jsontext.AllowInvalidUTF8(true)))
}

func (c *connection) writeLine(encoded []byte, err error) error {
	if err != nil {
		return err
	}
	c.writeMutex.Lock()
	defer c.writeMutex.Unlock()
	_, err = c.out.Write(append(encoded, '\n'))
	return err
}

func (c *connection) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return nil
}

func (c *connection) SessionID() string { return "" }
