package main

import (
	"bytes"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	progressDelay    = time.Second // A shorter run shows no progress line.
	progressInterval = 200 * time.Millisecond
)

// A meter measures an input as it is read.
type meter struct {
	*input
	beforeRead   func()
	bytes, lines atomic.Int64
}

func (m *meter) Read(p []byte) (int, error) {
	m.beforeRead()
	n, err := m.input.Read(p)
	m.bytes.Add(int64(n))
	m.lines.Add(int64(bytes.Count(p[:n], []byte("\n"))))
	return n, err
}

// share estimates how much of the input lies before the given line, or is 0.
// It goes by lines, since the reading is far ahead of slow work.
func (m *meter) share(line int) float64 {
	lines := m.lines.Load()
	if m.size == 0 || lines == 0 {
		return 0
	}
	return min(float64(line)/float64(lines)*float64(m.bytes.Load())/float64(m.size), 1)
}

// progressText gives "120000 puzzles, 41%, 60000 a second, 3s left". A share of 0 is unknown.
func progressText(done int, share float64, elapsed time.Duration) string {
	if elapsed < progressDelay || done == 0 {
		return ""
	}
	rate, digits := float64(done)/elapsed.Seconds(), 0
	if rate < 10 {
		digits = 1
	}
	if share == 0 {
		return fmt.Sprintf("%s, %.*f a second", plural(done, "puzzle"), digits, rate)
	}
	left := time.Duration(float64(elapsed) * (1 - share) / share).Round(time.Second)
	return fmt.Sprintf("%s, %d%%, %.*f a second, %v left", plural(done, "puzzle"), int(100*share), digits, rate, left)
}
