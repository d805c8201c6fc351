// Package browsertest runs the real command, and opens what it makes in Chromium. It is
// a module of its own, so that the library does not depend on chromedp.
//
// It takes chromium from the path, or the browser that $CHROMIUM names. Without one it fails.
package browsertest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long a test may take. Only one that fails waits so long.
const patience = 3 * time.Minute

var (
	command string          // the path of the built command
	browser context.Context // of the one Chromium that the tests share
)

func TestMain(m *testing.M) {
	if err := runTests(m); err != nil {
		log.Fatal(err)
	}
}

func runTests(m *testing.M) error {
	folder, err := os.MkdirTemp("", "browsertest")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // it is only a temporary folder
	command = filepath.Join(folder, "sudoku")
	if output, err := exec.Command("go", "build", "-C", "../../..", "-o", command).CombinedOutput(); err != nil {
		return fmt.Errorf("building the command: %w\n%s", err, output)
	}
	chromium, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		return fmt.Errorf("these tests need Chromium, on the path or in $CHROMIUM: %w", err)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.WSURLReadTimeout(patience), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium's sandbox refuses root.
	)...)
	defer stop()
	browser, _ = chromedp.NewContext(allocator)
	if err := chromedp.Run(browser); err != nil {
		return fmt.Errorf("starting %s: %w", chromium, err)
	}
	defer chromedp.Cancel(browser) //nolint:errcheck // stop kills a browser that does not close
	m.Run()
	return nil
}

// sudoku runs the command to its end, and returns its standard output.
func sudoku(t *testing.T, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("sudoku %q: %v\n%s", args, err, &stderr)
	}
	return string(output)
}

// newTab opens an empty tab for chromedp.Run, which closes when the test ends.
func newTab(t *testing.T) context.Context {
	t.Helper()
	tab, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	if err := chromedp.Run(tab); err != nil {
		t.Fatal(err)
	}
	tab, cancel := context.WithTimeout(tab, patience)
	t.Cleanup(cancel)
	return tab
}

// writeFile returns the path of a new file, which goes when the test ends.
func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
