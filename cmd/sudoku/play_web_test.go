package main

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// These all end before a browser would open. The module internal/web/browsertest has the rest.
func TestPlayOnTheWebRefuses(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close() //nolint:errcheck // nothing was written
	for args, message := range map[string]string{
		"-port 8000":                 "go with -web",
		"-size 9":                    "go with -web",
		"-kind killer":               "go with -web",
		"-web -port 65536":           "at most 65535",
		"-web -kind killer -size 16": "not 16",
		"-web -difficulty gentle":    "gentle",
		"-web -size 6 puzzle.csv":    "do not go with a file",
		"-web -":                     "pasted on the page",
		"-web missing.txt":           notFound,
		fmt.Sprint("-web -port ", taken.Addr().(*net.TCPAddr).Port): "choose another -port",
	} {
		pipe(t, "", append([]string{"play", "-saves", folder}, strings.Fields(args)...)...).expect(t, console.Failure, "", message)
	}
	path := filepath.Join(folder, "empty.txt")
	if err := os.WriteFile(path, []byte(emptyLine), 0o600); err != nil {
		t.Fatal(err)
	}
	pipe(t, "", "play", "-web", "-saves", folder, path).expect(t, console.BadPuzzle, "", "solution")
}
