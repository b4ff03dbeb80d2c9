package engine

import (
	"context"

	"github.com/rulegate/evaluate/engine/report"
	"github.com/rulegate/evaluate/engine/request"
)

// CheckRequest says what to check. Its zero value checks the current directory with every pack.
// [request.Check] documents its fields.
type CheckRequest request.Check

// Check checks a workspace. A failing verdict is a report, not an error. An error means
// that there is no verdict: for example, a name is unknown, or there is nothing to check.
func (e *Engine) Check(ctx context.Context, req CheckRequest) (_ *report.Report, err error) {
	defer recoverInto(&err)
	policies, req, err := e.prepareCheck(req)
	if err != nil {
		return nil, err
	}
	return policies.Run(ctx, request.Check(req))
}
