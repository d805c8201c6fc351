package variant_test

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

func ExampleURL() {
	puzzle := variant.Puzzle{Clues: variant.NewGrid(4), Rules: []variant.Rule{variant.AntiKnight{}}}
	link, err := variant.URL(puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(link[:34] + "...")

	back, err := variant.Parse(link)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%T\n", back.Rules[0])
	// Output:
	// https://sudokupad.app/fpuzzlesN4Ig...
	// variant.AntiKnight
}

func TestURLIsReadBack(t *testing.T) {
	t.Parallel()
	p := variant.Puzzle{Clues: variant.NewGrid(9), Rules: oneOfEachRule(), Title: packedTitle, Prose: "Two\nlines, \"quoted\""}
	link, err := variant.URL(p)
	if !regexp.MustCompile(`^https://sudokupad\.app/fpuzzlesN4Ig([A-Za-z0-9]|%2B|%2F)+$`).MatchString(link) || !strings.Contains(link, "%") {
		t.Fatalf("got %s, %v", link, err)
	}
	want := throughJSON(t, p)
	for _, text := range []string{link, "name,link,year\r\nMine," + link + ",2020\r\n"} {
		if got, err := variant.Parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v, want %+v", got, err, want)
		}
	}
}

func TestURLRefuses(t *testing.T) {
	t.Parallel()
	if link, err := variant.URL(variant.Puzzle{}); err == nil {
		t.Errorf("the zero Puzzle gives %s", link)
	}
	own := variant.Puzzle{Clues: variant.NewGrid(4), Rules: []variant.Rule{struct{ variant.Odd }{variant.Odd{Cell: sudoku.Cell{}}}}}
	if _, err := variant.URL(own); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a rule of one's own: %v", err)
	}

	// Packing makes random text longer, so this JSON is within its limit and its link is not.
	random, prose := rand.New(rand.NewPCG(1, 2)), make([]rune, 320_000)
	for i := range prose {
		prose[i] = 0x3400 + random.Int32N(0xA000)
	}
	if _, err := variant.URL(variant.Puzzle{Clues: variant.NewGrid(4), Prose: string(prose)}); err == nil || !strings.Contains(err.Error(), "link is longer") {
		t.Errorf("too long a link: %v", err)
	}
}
