//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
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
	return result{Stderr: stderr.String(), Status: exitStatus(cmd.ProcessState.ExitCode())}
}

var manyLines = strings.Repeat(puzzleLine+"\n", 5000)

func TestSignalLeavesNoFile(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		files{"p.csv": puzzleCSV, "out.csv": "old"}.enter(t)
		cmd, stderr := process(t, "", "-f", "-o", "out.csv", "p.csv", "-")
		stdin, err := cmd.StdinPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("cannot start the command: ", err)
		}
		// This is more than a pipe holds, so the command is under way when it returns.
		if _, err := io.WriteString(stdin, manyLines); err != nil || cmd.Process.Signal(signal) != nil {
			t.Fatal("cannot reach the command: ", err)
		}
		finish(cmd, stderr).expect(t, exitInterrupted, "", "interrupted")
		files{"p.csv": puzzleCSV, "out.csv": "old"}.expect(t)
	}
}

func TestNoRoomLeavesNoFile(t *testing.T) {
	files{"p.csv": puzzleCSV, "many.txt": manyLines, "many_solution.csv": "old"}.enter(t)
	cmd, stderr := process(t, "ulimit -f 100; ", "-f", "p.csv", "many.txt")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	finish(cmd, stderr).expect(t, exitFailure, "", "many_solution.csv: file too large")
	files{"p.csv": puzzleCSV, "p_solution.csv": solutionCSV, "many.txt": manyLines, "many_solution.csv": "old"}.expect(t)
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd, stderr := process(t, "")
	cmd.Stdin = strings.NewReader(manyLines)
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil || stdout.Close() != nil {
		t.Fatal("cannot start the command: ", err)
	}
	if got := finish(cmd, stderr); got != (result{Status: exitClosedPipe}) {
		t.Errorf("got %+v", got)
	}
}

func TestOutputThroughALink(t *testing.T) {
	files{"p.csv": puzzleCSV, "target": "old"}.enter(t)
	if err := os.Symlink("target", "link"); err != nil {
		t.Fatal(err)
	}
	pipe(t, "", "p.csv", "-f", "-o", "link").expect(t, exitFine, "")
	pipe(t, "", "p.csv", "-o", os.DevNull).expect(t, exitFine, "")
	files{"p.csv": puzzleCSV, "target": solutionCSV, "link": solutionCSV}.expect(t)
	if info, err := os.Stat("target"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file has lost its mode: %v, %v", info, err)
	}
}
