package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// commands lists the commands in the order of the help. The first is the default.
func commands() []command {
	return []command{
		solveCommand(),
		validateCommand(),
		countCommand(),
		inspectCommand(),
		hintCommand(),
		explainCommand(),
		playCommand(),
		rateCommand(),
		generateCommand(),
		canonicalCommand(),
		shuffleCommand(),
		minimizeCommand(),
		printCommand(),
		linkCommand(),
		benchCommand(),
	}
}

type command struct {
	name     string
	operands string // as in the usage line
	summary  string // one line for the list of commands
	details  string
	examples []example
	// define declares the flags, and returns what to run once they are parsed.
	define func(*flag.FlagSet) action
}

type example struct{ line, purpose string }

// An action runs a command. It reports through c, which keeps the exit status.
// An error that it returns is reported too.
type action func(ctx context.Context, c *console.Console, operands []string) error

func run(ctx context.Context, c *console.Console, args []string) console.Status {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:len(args):len(args)], "-h")
	}
	cmd, named := commands()[0], false
	if len(args) > 0 {
		if found, ok := findCommand(args[0]); ok {
			cmd, named, args = found, true, args[1:]
		}
	}
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := cmd.define(flags)
	wantsVersion := !named && len(args) == 1 && args[0] == "version"
	if !named {
		flags.BoolVar(&wantsVersion, "version", wantsVersion, "print the version")
	}
	operands, err := parseFlags(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(c, help(cmd, flags, named))
	case err != nil:
		err = console.UsageError(err.Error())
	case wantsVersion:
		_, err = fmt.Fprintln(c, "sudoku", version())
	default:
		err = act(ctx, c, operands)
	}
	c.Report(err)
	if errors.As(err, new(console.UsageError)) {
		c.Sayf("Run 'sudoku %s -h' for help.", cmd.name)
	}
	return c.Status()
}

func findCommand(name string) (command, bool) {
	for _, cmd := range commands() {
		if cmd.name == name {
			return cmd, true
		}
	}
	return command{}, false
}
