package rego

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// Program is compiled Rego. It is safe for concurrent use.
type Program struct {
	language *Language
	compiler *ast.Compiler
	// sourceModules contains the modules as parsed, by file.
	sourceModules map[string]*ast.Module
	indexes       *indexFilter
	store         storage.Store
	// transaction stays open, since the store never changes.
	transaction storage.Transaction
}

// WithData returns a program with the same rules and a different base document.
func (p *Program) WithData(data ast.Object) *Program {
	next := *p
	next.store = inmem.NewFromASTObject(data)
	next.transaction = storage.NewTransactionOrDie(context.Background(), next.store)
	return &next
}

// Evaluation runs queries over one input, within one timeout. The queries share a cache of rule results.
type Evaluation struct {
	// KeepCacheOnReadError keeps the cache after a read error, for a caller that treats such errors as data.
	KeepCacheOnReadError bool
	// OnCall, if set, is called after each successful call of one of the engine's builtins.
	OnCall func(builtin *ast.Builtin, args []*ast.Term, result *ast.Term)
	// End releases the evaluation's timer.
	End context.CancelFunc

	program     *Program
	ctx         context.Context //nolint:containedctx // the timeout covers all of the evaluation's queries
	environment Environment
	session     Session
	input       *ast.Term
	cache       topdown.VirtualCache
	// tracer is set while a rule is explained. It disables rule indexing, so that no body is skipped.
	tracer topdown.QueryTracer
}

// Begin starts an evaluation. The caller must call its End.
func (p *Program) Begin(ctx context.Context, environment Environment, input *ast.Term) *Evaluation {
	ctx, cancel := context.WithTimeout(ctx, environment.Limits().EvaluationTimeout())
	return p.newEvaluation(ctx, environment, input, cancel)
}

func (p *Program) newEvaluation(ctx context.Context, environment Environment, input *ast.Term, end func()) *Evaluation {
	evaluation := &Evaluation{program: p, environment: environment, input: input, End: end}
	evaluation.ctx = context.WithValue(ctx, evaluationKey{}, evaluation)
	evaluation.session = environment.NewSession(evaluation.ctx)
	return evaluation
}

// Fork returns an evaluation of the same input and with the same deadline. It has its own cache, and discards
// the output of print().
func (e *Evaluation) Fork() *Evaluation {
	ctx := Observer{PrintOutput: io.Discard}.Attach(e.ctx)
	return e.program.newEvaluation(ctx, e.environment, e.input, func() {})
}

// Session returns the state of the evaluation's builtins.
func (e *Evaluation) Session() Session { return e.session }

// Input returns the value of input.
func (e *Evaluation) Input() *ast.Term { return e.input }

// SetInput replaces the input and clears the cache. The deadline is unchanged.
func (e *Evaluation) SetInput(input *ast.Term) { e.input, e.cache = input, nil }

// Result is the outcome of a query.
type Result struct {
	// Values has one item for each reference, nil where it is undefined.
	// After the failure of a builtin, it has what could still be computed.
	Values []*ast.Term
	// ReadErrors are the files that rules needed and could not read.
	ReadErrors []*document.ReadError
	Err        error
}

// ErrTimeout is wrapped by the error of a query that exceeds the evaluation timeout.
var ErrTimeout = errors.New("limit: evaluation_seconds")

// Run evaluates a query.
func (e *Evaluation) Run(query Query) Result {
	return e.program.indexes.retryWithoutIndexes(func(indexes *indexProvider) Result { return e.runOnce(query, indexes) })
}

func (e *Evaluation) runOnce(query Query, indexes *indexProvider) Result {
	if e.cache == nil {
		e.cache = topdown.NewVirtualCache()
	}
	values, err := e.program.runQuery(e.ctx, query, e.input, e.cache, e.tracer, indexes)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("evaluation takes more than %d s (%w)", e.environment.Limits().EvaluationSeconds, ErrTimeout)
	}
	result := Result{Values: values, ReadErrors: e.session.TakeReadErrors(), Err: err}
	if err != nil || (len(result.ReadErrors) > 0 && !e.KeepCacheOnReadError) {
		// A later query that used the cached values would not report these errors.
		e.cache = nil
	}
	return result
}

// Compute evaluates a query whose rules call none of the engine's builtins.
func (p *Program) Compute(query Query, input *ast.Term) ([]*ast.Term, error) {
	result := p.indexes.retryWithoutIndexes(func(indexes *indexProvider) Result {
		values, err := p.runQuery(context.Background(), query, input, nil, nil, indexes)
		return Result{Values: values, Err: err}
	})
	return result.Values, result.Err
}

func (p *Program) runQuery(
	ctx context.Context, query Query, input *ast.Term, cache topdown.VirtualCache, tracer topdown.QueryTracer,
	indexes *indexProvider,
) (values []*ast.Term, err error) {
	values = make([]*ast.Term, len(query.results))
	defer func() {
		if recovered := recover(); recovered != nil {
			err = fmt.Errorf("evaluation broke down: %v", recovered)
		}
	}()
	if ctx.Err() != nil {
		return values, ctx.Err()
	}
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()
	var builtinErrs []topdown.Error
	hasResult := false
	opaQuery, observerTracer := topdown.NewQuery(query.body), observerFrom(ctx).Tracer
	for _, queryTracer := range [...]topdown.QueryTracer{tracer, observerTracer} {
		if queryTracer != nil {
			opaQuery.WithQueryTracer(queryTracer).WithIndexing(false)
		}
	}
	err = opaQuery.WithPrintHook(printHook{}).WithQueryCompiler(indexes).
		WithCompiler(p.compiler).WithStore(p.store).WithTransaction(p.transaction).WithBuiltins(p.language.builtins).
		WithInput(input).WithVirtualCache(cache).WithCancel(cancel).WithBuiltinErrorList(&builtinErrs).
		WithMetrics(metrics.NoOp()).WithTime(time.Unix(0, 0)).
		Iter(ctx, func(bindings topdown.QueryResult) error {
			hasResult = true
			query.extractValues(bindings, values)
			return nil
		})
	if ctx.Err() != nil && (err != nil || len(builtinErrs) > 0) {
		return values, ctx.Err()
	}
	if opaErr, ok := errors.AsType[*topdown.Error](err); ok {
		builtinErrs = slices.Insert(builtinErrs, 0, *opaErr)
	}
	if len(builtinErrs) > 0 {
		return values, Errorf(builtinErrs[0].Location, "%s", builtinErrs[0].Message)
	}
	if err == nil && !hasResult {
		return values, errors.New("a set of findings has no value")
	}
	return values, err
}
