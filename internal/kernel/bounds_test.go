//go:build linux || darwin

package kernel

import (
	"math/rand/v2"
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

// fencedGrids returns a grid at each end of a page, beyond which any access is a fault.
func fencedGrids(t *testing.T) (low, high *Grid) {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	if err := unix.Mprotect(pages[size:2*size], unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return (*Grid)(unsafe.Pointer(&pages[size])), (*Grid)(unsafe.Pointer(&pages[2*size-81]))
}

func TestEnginesStayWithinTheirGrids(t *testing.T) {
	t.Parallel()
	puzzle := hardPuzzles(1, rand.New(rand.NewPCG(1, 1)))[0]
	eachEngine(t, func(t *testing.T, e engine) {
		low, high := fencedGrids(t)
		for g, solution := range map[*Grid]*Grid{low: high, high: low} {
			*g, *solution = puzzle, Grid{}
			if r := e.attempt(g, ban{}, 2, solution); r.solutions != 1 || *g != puzzle || !solves(puzzle, *solution) {
				t.Errorf("%+v: %s from %s", r, sudokutest.Line(*solution), sudokutest.Line(*g))
			}
		}
	})
}
