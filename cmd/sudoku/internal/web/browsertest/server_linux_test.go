package browsertest

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/sys/unix"
)

func TestTheBrowserIsOpened(t *testing.T) {
	t.Parallel()
	tools := t.TempDir()
	opener, err := filepath.Abs("testdata/xdg-open")
	if err := cmp.Or(err, os.Symlink(opener, filepath.Join(tools, "xdg-open"))); err != nil {
		t.Fatal(err)
	}
	s := serveWith(t, tools, t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	eventually(ctx, t, "xdg-open got "+s.address, func() bool {
		opened, _ := os.ReadFile(filepath.Join(tools, "opened"))
		return string(opened) == s.address+"\n" && strings.HasPrefix(s.address, "http://127.0.0.1:")
	})
}

func TestAStoppedServerLosesNothing(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		saves := t.TempDir()
		s := serveSmall(t, saves)
		p := visit(t, s.address)
		p.press(kb.ArrowRight + "2")
		p.hears(1, 2, "2")
		if err := s.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		p.sees("#gone", "The server has gone")
		if err := s.Wait(); s.ProcessState.Sys().(syscall.WaitStatus).Signal() != signal {
			t.Errorf("after %v: %v", signal, err)
		}
		p = visit(t, serve(t, saves).address)
		p.click("#saved a")
		p.hears(1, 2, "2")
	}
}

func TestAMoveThatIsNotSavedSaysSo(t *testing.T) {
	t.Parallel()
	s := serveSmall(t, t.TempDir())
	p := visit(t, s.address)
	limitFiles := func(bytes uint64) {
		if err := unix.Prlimit(s.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: 1 << 20}, nil); err != nil {
			t.Fatal(err)
		}
	}
	limitFiles(0)
	p.press(kb.ArrowRight + "2")
	p.hears(1, 2, "2")
	p.sees("#unsaved", "not saved")
	limitFiles(1 << 20)
	p.sees("#saving", "Saved")

	// The server dies with a move on its way.
	p.eval(`const send = fetch, held = new Promise((resolve) => (window.release = resolve)); window.fetch = (...args) => held.then(() => send(...args))`, nil)
	p.press("3")
	if err := s.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = s.Wait() // It was killed.
	p.eval(`release()`, nil)
	p.sees("#unsaved", "may not have been saved")
	p.sees("#saving", "Not saved")
}
