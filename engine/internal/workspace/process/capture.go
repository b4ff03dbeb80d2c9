package process

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"time"
)

// capture stores the head or the tail of one output stream. It has its own pipe, because [exec.Cmd] either waits
// indefinitely for an orphaned child or drops output under load.
type capture struct {
	writer, reader *os.File
	buffer         bytes.Buffer
	maxBytes       int
	done           chan struct{}
}

func newCapture(request Request, cancel context.CancelCauseFunc) (*capture, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{writer: writer, reader: reader, maxBytes: request.MaxOutput, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		if request.KeepTail {
			c.readTail()
		} else if c.readPastLimit() {
			cancel(errOutputLimit)
		}
	}()
	return c, nil
}

// readPastLimit reads up to maxBytes+1 bytes, and reports whether it read more than maxBytes.
func (c *capture) readPastLimit() bool {
	size, _ := c.buffer.ReadFrom(io.LimitReader(c.reader, int64(c.maxBytes)+1)) // an error only ends the stream
	return size > int64(c.maxBytes)
}

func (c *capture) readTail() {
	for hasMore := true; hasMore; {
		hasMore = c.readPastLimit()
		c.buffer.Next(max(0, c.buffer.Len()-c.maxBytes))
	}
}

// collect returns the output, after the run's processes were killed. It waits only if one of them escaped.
func (c *capture) collect() string {
	const drainTimeout = 3 * time.Second
	_ = c.writer.Close() // otherwise the reader never sees EOF
	defer time.AfterFunc(drainTimeout, c.close).Stop()
	<-c.done
	return strings.ToValidUTF8(string(c.buffer.Bytes()[:min(c.buffer.Len(), c.maxBytes)]), "\uFFFD")
}

func (c *capture) close() {
	_, _ = c.writer.Close(), c.reader.Close() // either may be closed already
}
