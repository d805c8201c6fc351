package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
)

// Check returns an error unless the console can show a game and read its keys.
func Check(c *console.Console) error {
	if !c.StdinIsTerminal || !c.StdoutIsTerminal || os.Getenv("TERM") == "dumb" || !console.EnableEscapes(os.Stdout) {
		return errors.New("play needs a terminal with a cursor, for both input and output")
	}
	return nil
}

// Play runs the game on the whole screen until the player or a signal ends it. It then
// saves the clock, and says how the game stands.
func (t *Terminal) Play(ctx context.Context, c *console.Console) error {
	played := t.loop(ctx, c)
	if err := t.save(func(*saves.State) {}); err != nil {
		return err
	}
	if c.Sayf("%s", t.outcome()); !t.game().Solved() {
		c.Sayf("Saved in %s; sudoku play goes on from there.", t.run.Path())
	}
	return played
}

func (t *Terminal) loop(ctx context.Context, c *console.Console) error {
	const (
		enter, leave               = "\x1b[?1049h\x1b[?25l", "\x1b[m\x1b[?25h\x1b[?1049l" // the spare screen, without a cursor
		home, clearLine, clearRest = "\x1b[H", "\x1b[K", "\x1b[J"
	)
	state, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return err
	}
	defer c.Cleanup(func() {
		fmt.Fprint(os.Stdout, leave)
		_ = term.Restore(int(os.Stdin.Fd()), state) // fails only if the terminal has gone
	})()
	fmt.Fprint(os.Stdout, enter)

	playing, quit := context.WithCancel(ctx)
	defer quit()
	keys := readKeys(playing, quit)
	// Asking for the size at each tick sees a resize on every system.
	ticks := time.NewTicker(time.Second / 5)
	defer ticks.Stop()
	for shown, last := "", time.Now(); ; {
		width, height, err := term.GetSize(int(os.Stdout.Fd()))
		if err != nil || width == 0 { // a serial line does not know
			width, height = 80, 24
		}
		frame := home + strings.Join(t.Screen(width, height, c.Color), clearLine+"\r\n") + clearRest
		if sized := fmt.Sprint(width, height, frame); sized != shown {
			if _, err := io.WriteString(os.Stdout, frame); err != nil {
				return err
			}
			shown = sized
		}
		select {
		case key, more := <-keys:
			if key == 'q' || !more {
				return ctx.Err()
			}
			t.Press(playing, key)
		case <-ticks.C:
			now := time.Now() // A tick may have waited for a slow hint.
			t.run.Tick(now.Sub(last))
			t.Refresh()
			last = now
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// readKeys passes on the player's keys. Ctrl-C calls quit at once, which ends a slow hint, and
// closes the channel, so that the keys before it are still played.
func readKeys(ctx context.Context, quit func()) <-chan Key {
	keys := make(chan Key, 64)
	go func() {
		defer close(keys)
		defer quit()
		for input := bufio.NewReader(os.Stdin); ; {
			key, err := ReadKey(input)
			if err != nil || key == Interrupt {
				return
			}
			select {
			case keys <- key:
			case <-ctx.Done():
				return
			}
		}
	}()
	return keys
}
