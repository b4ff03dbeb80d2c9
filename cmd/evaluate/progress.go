package main

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"
)

// progressMeter shows the progress of a check on one line of a terminal, after meterDelay.
type progressMeter struct {
	done, total atomic.Int64
	// stop stops the meter and erases its line.
	stop func()
}

const (
	meterDelay    = 400 * time.Millisecond
	meterInterval = 100 * time.Millisecond
	eraseLine     = "\r\x1b[K"
)

// startProgressMeter returns a meter that prints nothing unless terminal is a TTY.
func startProgressMeter(terminal *os.File) *progressMeter {
	m := &progressMeter{stop: func() {}}
	if !isTerminal(terminal) {
		return m
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	m.stop = func() {
		close(stop)
		<-stopped
	}
	go func() {
		defer close(stopped)
		m.redrawUntilStopped(terminal, stop)
	}()
	return m
}

func (m *progressMeter) update(done, total int) {
	m.total.Store(int64(total))
	m.done.Store(int64(done))
}

func (m *progressMeter) redrawUntilStopped(terminal *os.File, stop <-chan struct{}) {
	for delay := meterDelay; ; delay = meterInterval {
		select {
		case <-stop:
			if delay != meterDelay {
				fmt.Fprint(terminal, eraseLine)
			}
			return
		case <-time.After(delay):
			if done, total := m.done.Load(), m.total.Load(); total > 0 {
				fmt.Fprintf(terminal, "%sChecked %d of %d", eraseLine, done, total)
			} else {
				fmt.Fprint(terminal, eraseLine+"Checking…")
			}
		}
	}
}
