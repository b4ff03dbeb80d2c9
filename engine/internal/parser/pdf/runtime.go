package pdf

import (
	"context"
	"io"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// maxMemoryBytes is the memory limit of PDFium for one file.
const maxMemoryBytes = 1024 * limits.Mebibyte

var shared struct {
	once sync.Once
	pool pdfium.Pool
	err  error
}

// newInstance returns a new PDFium instance for one file. stop discards it, and aborts any running call.
func newInstance() (instance pdfium.Pdfium, stop func(), err error) {
	shared.once.Do(func() { shared.pool, shared.err = compileWithCache(compile) })
	if shared.err != nil {
		return nil, nil, shared.err
	}
	if instance, err = shared.pool.GetInstanceWithContext(context.Background()); err != nil {
		return nil, nil, err
	}
	return instance, sync.OnceFunc(func() { _ = instance.Kill() }), nil // its only resource is memory
}

func compile(cache wazero.CompilationCache) (pdfium.Pool, error) {
	const wasmPageBytes = 1 << 16
	cores := runtime.GOMAXPROCS(0)
	ctx := experimental.WithMemoryAllocator(
		context.Background(),
		experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory {
			return &memory{}
		}),
	)
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(ctx, cores),
		MaxTotal: cores,
		FSConfig: wazero.NewFSConfig(), // the default mounts the whole disk
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCompilationCache(cache).
			WithCloseOnContextDone(true).
			WithMemoryLimitPages(maxMemoryBytes / wasmPageBytes).
			WithDebugInfoEnabled(false),
	})
}

// memory is a linear memory that grows in large steps. wazero's small steps allocate four times the limit in total.
type memory struct{ bytes []byte }

func (m *memory) Reallocate(size uint64) []byte {
	const growth = 4
	if size > uint64(cap(m.bytes)) {
		m.bytes = append(make([]byte, 0, min(size*growth, maxMemoryBytes)), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (*memory) Free() {}
