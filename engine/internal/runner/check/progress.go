package check

import "sync"

// progress counts the checked subjects, and serializes the calls to notify.
type progress struct {
	notify      func(done, total int)
	mu          sync.Mutex
	done, total int
}

func (p *progress) addTotal(count int) { p.total += count }

func (p *progress) incrementDone() {
	if p.notify == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	p.notify(p.done, p.total)
}
