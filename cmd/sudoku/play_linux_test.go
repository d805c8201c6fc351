package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// A seat is the command running on a pseudo-terminal.
type seat struct {
	t        *testing.T
	command  *exec.Cmd
	keyboard *os.File // the player's side
	terminal *os.File
	before   unix.Termios
	unread   []byte
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sitDown(t *testing.T, args ...string) *seat {
	t.Helper()
	fd := must(unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0))
	if err := unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	s := &seat{t: t, keyboard: os.NewFile(uintptr(fd), "keyboard")}
	s.terminal = must(os.OpenFile(fmt.Sprint("/dev/pts/", must(unix.IoctlGetInt(fd, unix.TIOCGPTN))), os.O_RDWR|unix.O_NOCTTY, 0))
	s.before = s.modes()
	s.resize(80, 24)
	s.command = exec.CommandContext(t.Context(), must(os.Executable()), append([]string{"play", "-saves", "saves"}, args...)...)
	s.command.Env = append(os.Environ(), asCommand+"=1", "TERM=xterm", "NO_COLOR=1")
	s.command.Stdin, s.command.Stdout, s.command.Stderr = s.terminal, s.terminal, s.terminal
	if err := s.command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = s.keyboard.Close(), s.terminal.Close() })
	return s
}

func (s *seat) modes() unix.Termios {
	return *must(unix.IoctlGetTermios(int(s.terminal.Fd()), unix.TCGETS))
}

func (s *seat) resize(width, height uint16) *seat {
	if err := unix.IoctlSetWinsize(int(s.terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Col: width, Row: height}); err != nil {
		s.t.Fatal(err)
	}
	return s
}

func (s *seat) press(keys string) *seat {
	must(s.keyboard.WriteString(keys))
	return s
}

// sees reads on until the text appears.
func (s *seat) sees(text string) *seat {
	s.t.Helper()
	_ = s.keyboard.SetReadDeadline(time.Now().Add(time.Minute)) // only so that a failure ends
	for buffer := make([]byte, 4096); ; {
		if _, rest, found := bytes.Cut(s.unread, []byte(text)); found {
			s.unread = rest
			return s
		}
		n, err := s.keyboard.Read(buffer)
		if s.unread = append(s.unread, buffer[:n]...); err != nil {
			s.t.Fatalf("%v before %q in %q", err, text, s.unread)
		}
	}
}

// ends checks how the command ended, and that it left the terminal as it was.
func (s *seat) ends(want string) {
	s.t.Helper()
	_ = s.command.Wait() // its state says more
	if got := s.command.ProcessState.String(); got != want || s.modes() != s.before {
		s.t.Errorf("%s, want %s; modes restored: %t", got, want, s.modes() == s.before)
	}
}

const mainScreen = "\x1b[?25h\x1b[?1049l"

func TestPlaySavesAndResumes(t *testing.T) {
	folder{"p.txt": puzzleLine}.enter(t)
	sitDown(t, "p.txt").sees("p.txt").press("5q").sees(mainScreen).sees("Saved in").ends("exit status 0")

	s := sitDown(t).sees("(5)").sees("your saved game").resize(40, 10).sees("needs 80x24").resize(100, 30).sees("(5)")
	s.press("\x1b[C8").sees("(8)")
	if err := s.command.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	s.sees(mainScreen).ends("signal: terminated")

	// Another puzzle does not cost this game.
	sitDown(t, "-seed", "1").sees("seed 1").press("\x03").sees(mainScreen).ends("exit status 0")
	sitDown(t, "p.txt").sees("(5)").sees("(8)").press(strings.Repeat("h", 999) + "q").sees("Solved in").sees(mainScreen).ends("exit status 0")
	if left := must(filepath.Glob("saves/*")); len(left) != 1 {
		t.Fatalf("saved games: %v, want just the unfinished one", left)
	} else {
		sitDown(t, left[0]).sees("seed 1").press("q").sees(mainScreen).ends("exit status 0")
	}
}

func TestPlayRefusesWhatCannotBePlayed(t *testing.T) {
	folder{"two.txt": puzzleLine + "\n" + puzzleLine, "empty.txt": emptyLine}.enter(t)
	sitDown(t, "two.txt").sees("two.txt: line 2, column 1: a second puzzle").ends("exit status 2")
	sitDown(t, "empty.txt").sees("empty.txt: more than one solution").ends("exit status 1")
	sitDown(t, "-difficulty", "odd").sees(`unknown difficulty "odd"`).ends("exit status 2")
	pipe(t, "", "play").expect(t, console.Failure, "", "needs a terminal")

	// A saved game that cannot be read is reported, and kept.
	sitDown(t, "-seed", "1").sees("seed 1").press("q").sees(mainScreen).ends("exit status 0")
	path := must(filepath.Glob("saves/*"))[0]
	const newer = `{"format": "sudoku game", "version": 2}`
	if err := os.WriteFile(path, []byte(newer), 0o600); err != nil {
		t.Fatal(err)
	}
	sitDown(t, "-seed", "1").sees("version 2").ends("exit status 2")
	if got := string(must(os.ReadFile(path))); got != newer {
		t.Errorf("the file became %s", got)
	}
}
