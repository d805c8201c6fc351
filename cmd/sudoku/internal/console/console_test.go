package console

import (
	"strings"
	"testing"
	"time"
)

func TestProgress(t *testing.T) {
	for want, got := range map[string]string{
		"":                                 Progress(100, 0.5, progressDelay/2),
		"no puzzle finished yet, after 3s": Progress(0, 0, 3*time.Second),
		"600 puzzles, 25%, 200 a second, 9s left": Progress(600, 0.25, 3*time.Second),
		"1 puzzle, 0.5 a second":                  Progress(1, 0, 2*time.Second),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	var screen strings.Builder
	c := &Console{Stderr: &screen, StderrIsTerminal: true}
	c.ShowProgress("half")
	c.Sayf("done")
	if want := "\rhalf\r\r    \rdone\n"; screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
	}
}

func TestCleanupsRunOnceAndLastFirst(t *testing.T) {
	var order string
	c := new(Console)
	c.Cleanup(func() { order += "c" })
	early := c.Cleanup(func() { order += "a" })
	c.Cleanup(func() { order += "b" })
	early()
	early()
	if c.cleanups.runAll(); order != "abc" {
		t.Errorf("the order is %q", order)
	}
}
