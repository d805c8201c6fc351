//go:build unix

package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// process returns the command as a process, started through the given shell commands.
func process(t *testing.T, shell string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", shell + `exec "$0" "$@"`, self}, args...)...)
	stderr := new(bytes.Buffer)
	cmd.Env, cmd.Stderr = append(os.Environ(), asCommand+"=1", "GOCOVERDIR="+t.TempDir()), stderr
	return cmd, stderr
}

func finish(cmd *exec.Cmd, stderr *bytes.Buffer) result {
	_ = cmd.Wait() // The exit status tells.
	return result{Stderr: stderr.String(), Status: console.Status(cmd.ProcessState.ExitCode())}
}

var manyLines = strings.Repeat(puzzleLine+"\n", 5000)

// underWay starts the command on an input that does not end, and returns once it is at work.
func underWay(t *testing.T, cmd *exec.Cmd) io.WriteCloser {
	t.Helper()
	stdin, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start the command: ", err)
	}
	if _, err := io.WriteString(stdin, manyLines); err != nil { // This is more than a pipe holds.
		t.Fatal(err)
	}
	return stdin
}

func TestDiesOfTheSignalAndLeavesNoFile(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		// A child inherits a signal that is ignored, but not one that is caught.
		caught := make(chan os.Signal, 1)
		signal.Notify(caught, s)
		defer signal.Stop(caught)

		before := folder{"p.csv": puzzleCSV, "out.csv": "old"}
		before.enter(t)
		cmd, stderr := process(t, "", "-f", "-o", "out.csv", "p.csv", "-")
		underWay(t, cmd)
		if err := cmd.Process.Signal(s); err != nil {
			t.Fatal(err)
		}
		got := finish(cmd, stderr)
		if status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != s || got.Stderr != "sudoku: interrupted\n" {
			t.Errorf("after %v it ends with %v, and says %q", s, cmd.ProcessState, got.Stderr)
		}
		before.expect(t)
	}
}

func TestIgnoredSignalStaysIgnored(t *testing.T) {
	cmd, stderr := process(t, "trap '' INT HUP; ", "count")
	stdin := underWay(t, cmd)
	err := errors.Join(cmd.Process.Signal(syscall.SIGINT), cmd.Process.Signal(syscall.SIGHUP))
	if _, writeErr := io.WriteString(stdin, manyLines); errors.Join(err, writeErr, stdin.Close()) != nil {
		t.Fatal(err, writeErr)
	}
	finish(cmd, stderr).expect(t, console.Fine, "", "10000 unique")
}

func TestNoRoomLeavesNoFileAndSparesTheOthers(t *testing.T) {
	want := folder{"p.csv": puzzleCSV, "many.txt": manyLines, "many_solution.csv": "old"}
	want.enter(t)
	cmd, stderr := process(t, "ulimit -f 100; ", "-f", "many.txt", "p.csv")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	finish(cmd, stderr).expect(t, console.Failure, "", "many_solution.csv: file too large", "Wrote p_solution.csv")
	want["p_solution.csv"] = solutionCSV
	want.expect(t)
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd, stderr := process(t, "")
	cmd.Stdin = strings.NewReader(manyLines)
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil || stdout.Close() != nil {
		t.Fatal("cannot start the command: ", err)
	}
	if got := finish(cmd, stderr); got != (result{Status: console.ClosedPipe}) {
		t.Errorf("got %+v", got)
	}
}
