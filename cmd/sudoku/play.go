package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/game"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/variant"
)

func playCommand() command {
	return command{
		name:     "play",
		operands: "[FILE]",
		summary:  "play a puzzle in the terminal",
		details: `Plays the puzzle in the file, or makes one. Quitting saves the game, and each puzzle
has a saved game of its own. With no file, difficulty or seed, the game that was saved
last goes on, or else an easy one starts. In the game, ? shows the keys.`,
		examples: []example{
			{"sudoku play", "go on with the last game"},
			{"sudoku play -difficulty hard", "a new puzzle"},
			{"sudoku play -new puzzle.csv", "this puzzle, from the start"},
		},
		define: func(flags *flag.FlagSet) action {
			p := &sitting{seed: seedFlag(flags, "the new puzzle's seed, as for generate")}
			flags.StringVar((*string)(&p.options.Difficulty), "difficulty", "", "make a puzzle of this `level`: easy, medium, hard or diabolical")
			flags.BoolVar(&p.afresh, "new", false, "do not take up a saved game")
			flags.StringVar(&p.folder, "saves", "", "keep saved games in this `folder`, not in the user's configuration folder")
			return p.run
		},
	}
}

// A sitting is one run of play.
type sitting struct {
	options sudoku.GenerateOptions
	seed    *seed
	afresh  bool
	folder  string
}

func (s *sitting) run(ctx context.Context, c *console.Console, operands []string) error {
	if err := s.check(c, operands); err != nil {
		return err
	}
	g, err := s.choose(ctx, operands)
	if errors.Is(err, sudoku.ErrNoSolution) || errors.Is(err, sudoku.ErrMultipleSolutions) {
		c.Sayf("sudoku: %v", err)
		c.Raise(console.BadPuzzle)
		return nil
	}
	if err != nil {
		return err
	}
	// Saving first shows a folder that cannot be written before any work is at stake.
	if err := s.keep(c, g); err != nil {
		return err
	}
	played := playOnTerminal(ctx, c, g)
	if err := s.keep(c, g); err != nil {
		return err
	}
	if c.Sayf("%s", g.Outcome()); !g.Solved() {
		c.Sayf("Saved in %s; sudoku play goes on from there.", s.pathOf(g))
	}
	return played
}

func (s *sitting) check(c *console.Console, operands []string) error {
	s.options.Difficulty = sudoku.Difficulty(strings.ToLower(string(s.options.Difficulty)))
	switch err := s.options.Validate(); {
	case err != nil:
		return console.UsageError(err.Error())
	case len(operands) > 1:
		return console.UsageError("play takes one file")
	case len(operands) == 1 && s.ordered():
		return console.UsageError("-difficulty and -seed make a puzzle, so they do not go with a file")
	case len(operands) == 1 && operands[0] == files.Standard:
		return console.UsageError("play reads keys from standard input, so the puzzle must be in a file")
	case !c.StdinIsTerminal || !c.StdoutIsTerminal || os.Getenv("TERM") == "dumb" || !console.EnableEscapes(os.Stdout):
		return errors.New("play needs a terminal with a cursor, for both input and output")
	}
	if s.folder == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return fmt.Errorf("%w; name a folder for saved games with -saves", err)
		}
		s.folder = filepath.Join(config, "sudoku", "games")
	}
	return nil
}

func (s *sitting) ordered() bool { return s.seed.given || s.options.Difficulty != "" }

func (s *sitting) pathOf(g *game.Game) string { return filepath.Join(s.folder, g.FileName()) }

// choose returns the game to play: the saved one, if its puzzle has been begun.
func (s *sitting) choose(ctx context.Context, operands []string) (g *game.Game, err error) {
	saved := ""
	if len(operands) == 0 && !s.ordered() && !s.afresh {
		saved = newestFile(s.folder)
	}
	if saved == "" {
		if len(operands) == 0 {
			g, err = s.generate(ctx)
		} else {
			g, err = openGame(ctx, operands[0], gameOrPuzzle)
		}
		if err != nil || s.afresh {
			return g, err
		}
		saved = s.pathOf(g)
	}
	resumed, err := openGame(ctx, saved, func(ctx context.Context, _ string, text []byte) (*game.Game, error) { return game.Load(ctx, text) })
	switch {
	case g != nil && errors.Is(err, fs.ErrNotExist):
		return g, nil
	case err != nil:
		return nil, fmt.Errorf("%w; -new starts another game", err)
	}
	resumed.Say("This is your saved game. To start afresh, quit and run sudoku play -new.")
	return resumed, nil
}

func (s *sitting) generate(ctx context.Context) (*game.Game, error) {
	if !s.ordered() {
		s.options.Difficulty = sudoku.Easy
	}
	puzzle, err := sudoku.Generate(ctx, s.seed.value, s.options)
	if err != nil {
		return nil, err
	}
	return game.New(ctx, fmt.Sprint(s.options.Difficulty, " seed ", s.seed.value), puzzle, puzzle, nil)
}

func openGame(ctx context.Context, path string, decode func(context.Context, string, []byte) (*game.Game, error)) (*game.Game, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, console.FileError(path, err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	text, err := io.ReadAll(io.LimitReader(file, game.MaxSize+1))
	if len(text) > game.MaxSize {
		err = fmt.Errorf("over %d MiB, which is too much for one game", game.MaxSize>>20)
	}
	if err != nil {
		return nil, console.FileError(path, err)
	}
	g, err := decode(ctx, filepath.Base(path), text)
	return g, console.FileError(path, err)
}

// gameOrPuzzle takes a saved game, or one puzzle with any entries and marks.
func gameOrPuzzle(ctx context.Context, title string, text []byte) (*game.Game, error) {
	if g, err := game.Load(ctx, text); !errors.Is(err, game.ErrNotSaved) {
		return g, err
	}
	if _, err := variant.Parse(string(text)); err != nil { // It wants exactly one puzzle.
		return nil, err
	}
	r := variant.NewReader(bytes.NewReader(text))
	p, err := r.Read()
	if err != nil {
		return nil, err
	}
	if _, ok := r.Classic(); !ok {
		return nil, stream.NotClassic("play", p)
	}
	clues, played := r.Game()
	if !r.HasMarks() {
		return game.New(ctx, title, clues, played, nil)
	}
	marked, err := r.Board()
	if err != nil {
		return nil, err
	}
	return game.New(ctx, title, clues, played, &marked)
}

// newestFile returns the saved game that was written last, or "".
func newestFile(folder string) (path string) {
	entries, _ := os.ReadDir(folder) // saving reports a folder that cannot be used
	var newest time.Time
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".json" && info.ModTime().After(newest) {
			path, newest = filepath.Join(folder, entry.Name()), info.ModTime()
		}
	}
	return path
}

// keep saves the game, or once it is solved removes the saved one.
func (s *sitting) keep(c *console.Console, g *game.Game) error {
	path := s.pathOf(g)
	if g.Solved() {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return console.FileError(path, err)
		}
		return nil
	}
	text, err := g.Save()
	if err = cmp.Or(err, os.MkdirAll(s.folder, 0o700)); err != nil {
		return console.FileError(s.folder, err)
	}
	return files.Write(c, path, true, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// playOnTerminal runs the game on the whole screen, until the player or a signal ends it.
func playOnTerminal(ctx context.Context, c *console.Console, g *game.Game) error {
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
		frame := home + strings.Join(g.Screen(width, height, c.Color), clearLine+"\r\n") + clearRest
		if sized := fmt.Sprint(width, height, frame); sized != shown {
			if _, err := io.WriteString(os.Stdout, frame); err != nil {
				return err
			}
			shown = sized
		}
		select {
		case key := <-keys:
			if key == 'q' {
				return nil
			}
			g.Press(playing, key)
		case now := <-ticks.C:
			g.Tick(now.Sub(last))
			last = now
		case <-playing.Done():
			return ctx.Err()
		}
	}
}

// readKeys passes on the player's keys. Ctrl-C calls quit at once, which also ends a slow hint.
func readKeys(ctx context.Context, quit func()) <-chan game.Key {
	keys := make(chan game.Key, 64)
	go func() {
		defer quit()
		for input := bufio.NewReader(os.Stdin); ; {
			key, err := game.ReadKey(input)
			if err != nil || key == game.Interrupt {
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
