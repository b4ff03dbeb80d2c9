package mcp

import (
	"context"
	"fmt"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const progressInterval = 2 * time.Second

// startProgress notifies the host at each progressInterval that a call is still running, if the call has a progress
// token. No notification is sent after stop has returned.
func startProgress(ctx context.Context, request *sdk.CallToolRequest) (stop func()) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return func() {}
	}
	stopped := make(chan struct{})
	var notifier sync.WaitGroup
	notifier.Go(func() {
		for elapsed := progressInterval; ; elapsed += progressInterval {
			select {
			case <-ctx.Done():
				return
			case <-stopped:
				return
			case <-time.After(progressInterval):
			}
			// If the connection has failed, writing the result reports that.
			_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{
				ProgressToken: token, Progress: elapsed.Seconds(),
				Message: fmt.Sprintf("%s has run for %s", request.Params.Name, elapsed),
			})
		}
	})
	return func() {
		close(stopped)
		notifier.Wait()
	}
}
