package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/terminal"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/variant"
)

func playCommand() command {
	return command{
		name:     "play",
		operands: "[FILE]",
		summary:  "play a puzzle in the terminal",
		details: `Plays the puzzle in the file, or makes one. Each move is saved, and each puzzle
has a saved game of its own. With no file, difficulty or seed, the classic game that was
saved last goes on, or else an easy one starts. In the game, ? shows the keys.`,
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
	run, resumed, err := s.choose(ctx, operands)
	if err != nil && resumed {
		err = fmt.Errorf("%w; -new starts another game", err)
	}
	if errors.Is(err, sudoku.ErrNoSolution) || errors.Is(err, sudoku.ErrMultipleSolutions) {
		c.Sayf("sudoku: %v", err)
		c.Raise(console.BadPuzzle)
		return nil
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
	}
	if err := terminal.Check(c); err != nil {
		return err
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
	if !s.ordered() {
		s.options.Difficulty = sudoku.Easy
	}
	var state saves.State
	if len(operands) == 0 {
		state, err = saves.Generate(ctx, s.seed.value, s.options)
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
