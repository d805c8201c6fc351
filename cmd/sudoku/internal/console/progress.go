package console

import (
	"fmt"
	"strings"
	"time"

	"github.com/sudoku/sudoku/internal/text"
)

// progressDelay is the length of a run that is too short to need a progress line.
const progressDelay = 500 * time.Millisecond

// ShowProgress replaces the progress line, if standard error is a terminal. An empty
// text removes it.
func (c *Console) ShowProgress(text string) {
	if !c.StderrIsTerminal || text == "" && c.progressWidth == 0 {
		return
	}
	fmt.Fprintf(c.Stderr, "\r%s%s\r", text, strings.Repeat(" ", max(c.progressWidth-len(text), 0)))
	c.progressWidth = len(text)
}

// Progress gives "120000 puzzles, 41%, 60000 a second, 3s left". A share of 0 is unknown.
func Progress(done int, share float64, elapsed time.Duration) string {
	switch {
	case elapsed < progressDelay:
		return ""
	case done == 0:
		return fmt.Sprintf("no puzzle finished yet, after %v", elapsed.Round(time.Second))
	}
	rate, digits := float64(done)/elapsed.Seconds(), 0
	if rate < 10 {
		digits = 1
	}
	if share == 0 {
		return fmt.Sprintf("%s, %.*f a second", text.Plural(done, "puzzle"), digits, rate)
	}
	left := time.Duration(min(float64(elapsed)*(1-share)/share, 1<<62)).Round(time.Second)
	return fmt.Sprintf("%s, %d%%, %.*f a second, %v left", text.Plural(done, "puzzle"), int(100*share), digits, rate, left)
}
