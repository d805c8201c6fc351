package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/terminal"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/web"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/variant"
)

func playCommand() command {
	return command{
		name:     "play",
		operands: "[FILE]",
		summary:  "play a puzzle in the terminal or the browser",
		details: `Plays the puzzle in the file, or makes one. Each move is saved, and each puzzle
has a saved game of its own. With no file, difficulty or seed, the classic game that was
saved last goes on, or else an easy one starts. In the game, ? shows the keys.

With -web it serves a page to this machine alone, prints its address and opens the
browser. With no file and no flag that makes a puzzle, the page offers a choice.`,
		examples: []example{
			{"sudoku play", "go on with the last game"},
			{"sudoku play -difficulty hard", "a new puzzle"},
			{"sudoku play -new puzzle.csv", "this puzzle, from the start"},
			{"sudoku play -web", "choose a puzzle in the browser"},
			{"sudoku play -web -kind killer -size 6", "a small killer"},
		},
		define: func(flags *flag.FlagSet) action {
			p := &sitting{flags: flags, seed: seedFlag(flags, "the new puzzle's seed, as for generate")}
			flags.StringVar((*string)(&p.order.Level), "difficulty", "", "make a puzzle of this `level`: easy, medium, hard or diabolical")
			flags.BoolVar(&p.afresh, "new", false, "do not take up a saved game")
			flags.StringVar(&p.folder, "saves", "", "keep saved games in this `folder`, not in the user's configuration folder")
			flags.BoolVar(&p.onPage, "web", false, "play in the browser, where every size and kind works")
			flags.UintVar(&p.port, "port", 0, "with -web, listen on this `port`, not on a free one")
			flags.IntVar(&p.order.Size, "size", 9, "with -web, make a puzzle with this `number` of rows, as for generate")
			flags.StringVar((*string)(&p.order.Kind), "kind", "plain", "with -web, make a puzzle with these `rules`: plain, diagonal, windoku, jigsaw or killer")
			return p.run
		},
	}
}

// A sitting is one run of play.
type sitting struct {
	order  web.Order // The terminal takes only its level.
	seed   *seed
	afresh bool
	folder string
	onPage bool
	port   uint
	flags  *flag.FlagSet
}

func (s *sitting) run(ctx context.Context, c *console.Console, operands []string) error {
	if err := s.check(c, operands); err != nil {
		return err
	}
	play := s.playInTerminal
	if s.onPage {
		play = s.serve
	}
	err := play(ctx, c, operands)
	if errors.Is(err, sudoku.ErrNoSolution) || errors.Is(err, sudoku.ErrMultipleSolutions) {
		c.Sayf("sudoku: %v", err)
		c.Raise(console.BadPuzzle)
		return nil
	}
	return err
}

func (s *sitting) playInTerminal(ctx context.Context, c *console.Console, operands []string) error {
	run, resumed, err := s.choose(ctx, operands)
	if err != nil && resumed {
		err = fmt.Errorf("%w; -new starts another game", err)
	}
	if err != nil {
		return err
	}
	t := terminal.New(run)
	if resumed {
		t.Say("This is your saved game. To start afresh, quit and run sudoku play -new.")
	}
	return t.Play(ctx, c)
}

func (s *sitting) check(c *console.Console, operands []string) error {
	s.order.Level = sudoku.Difficulty(strings.ToLower(string(s.order.Level)))
	s.order.Kind = variant.Kind(strings.ToLower(string(s.order.Kind)))
	switch err := s.order.Validate(); {
	case !s.onPage && s.given("port", "size", "kind"):
		return console.UsageError("-port, -size and -kind go with -web; the terminal plays classic puzzles")
	case err != nil:
		return console.UsageError(err.Error())
	case s.port > math.MaxUint16:
		return console.Usagef("-port must be at most %d", math.MaxUint16)
	case len(operands) > 1:
		return console.UsageError("play takes one file")
	case len(operands) == 1 && s.given("size", "kind"):
		return console.UsageError("-size and -kind make a puzzle, so they do not go with a file")
	case len(operands) == 1 && s.ordered():
		return console.UsageError("-difficulty and -seed make a puzzle, so they do not go with a file")
	case len(operands) == 1 && operands[0] == files.Standard && s.onPage:
		return console.UsageError("the puzzle must be in a file, or be pasted on the page")
	case len(operands) == 1 && operands[0] == files.Standard:
		return console.UsageError("play reads keys from standard input, so the puzzle must be in a file")
	case !s.onPage:
		if err := terminal.Check(c); err != nil {
			return err
		}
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

// ordered reports whether the flags ask for a new puzzle.
func (s *sitting) ordered() bool { return s.given("seed", "size", "kind") || s.order.Level != "" }

func (s *sitting) given(names ...string) (found bool) {
	s.flags.Visit(func(f *flag.Flag) { found = found || slices.Contains(names, f.Name) })
	return found
}

// generate makes an easy puzzle, unless a level or a seed says otherwise.
func (s *sitting) generate(ctx context.Context) (saves.State, error) {
	order := s.order
	if !s.seed.given {
		order.Level = cmp.Or(order.Level, sudoku.Easy)
	}
	return order.Make(ctx, s.seed.value)
}

// choose opens the game to play: the saved one, if its puzzle has been begun.
func (s *sitting) choose(ctx context.Context, operands []string) (run *saves.Run, resumed bool, err error) {
	folder := saves.Folder(s.folder)
	if len(operands) == 0 && !s.ordered() && !s.afresh {
		for _, saved := range folder.List() {
			if saved.Err != nil || game.IsClassic(saved.Game.Puzzle()) {
				run, err = folder.Open(saved.Name)
				return run, true, err
			}
		}
	}
	var state saves.State
	if len(operands) == 0 {
		state, err = s.generate(ctx)
	} else {
		state, err = saves.ReadFile(ctx, operands[0], onlyClassic)
	}
	if err != nil {
		return nil, false, err
	}
	return folder.Begin(state, s.afresh)
}

func onlyClassic(p variant.Puzzle) error {
	if !game.IsClassic(p) {
		return stream.NotClassic("play", p)
	}
	return nil
}
