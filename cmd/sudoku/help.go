package main

import (
	"flag"
	"fmt"
	"runtime/debug"
	"strings"
	"text/tabwriter"
)

// help describes cmd. Unless the user named it, the list of commands comes first.
func help(cmd command, flags *flag.FlagSet, named bool) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	if named {
		fmt.Fprintf(w, "Usage: %s\n\n", strings.TrimSpace("sudoku "+cmd.name+" [flags] "+cmd.operands))
	} else {
		fmt.Fprint(w, "Usage: sudoku [COMMAND] [flags] FILE...\n\nCommands:\n")
		for _, other := range commands() {
			fmt.Fprintf(w, "  %s\t%s\n", other.name, other.summary)
		}
		fmt.Fprintf(w, "\nRun 'sudoku COMMAND -h' for the help of each. The default is %s:\n\n", cmd.name)
	}
	fmt.Fprintf(w, "%s\n\nExamples:\n", cmd.details)
	for _, e := range cmd.examples {
		fmt.Fprintf(w, "  %s\t%s\n", e.line, e.purpose)
	}
	fmt.Fprint(w, "\nFlags:\n")
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		if f.DefValue != "" && f.DefValue != "false" && f.DefValue != "0" && f.DefValue != "0s" {
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(w, "  %s\t%s\n", strings.TrimSpace("-"+f.Name+" "+value), usage)
	})
	fmt.Fprint(w, "\nExit status: 0 all fine; 1 a puzzle is invalid, unsolvable, ambiguous, stuck or\n"+
		"timed out; 2 bad usage, unreadable input or a failed write.\n")
	_ = w.Flush() // A strings.Builder does not fail.
	return text.String()
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
