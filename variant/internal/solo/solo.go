// Package solo reads the game IDs of Solo, the sudoku in Simon Tatham's Portable Puzzle
// Collection: PARAMETERS:CLUES, then for a jigsaw its regions, and for a killer its cages
// and their sums, with commas between.
package solo

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// parameters has the sides of a box or the size of a jigsaw, and then letters for the
// kind of puzzle, its symmetry and its difficulty.
const parameters = `(?:[1-9]\d?x[1-9]\d?|[1-9]\d?[xk]*j)(?:[jxka]|[rm]d?\d|d[tbiaeu]){0,6}`

var (
	idPattern   = regexp.MustCompile(`\b(` + parameters + `):(\w+(?:,\w*){0,3})`)
	seedPattern = regexp.MustCompile(`\b` + parameters + `#\w+`)
	sidePattern = regexp.MustCompile(`^(\d+)(?:x(\d+))?`)

	// cluesPattern is the start of clues as Solo writes them, which a word or a grid does not have.
	cluesPattern = regexp.MustCompile(`^\d{0,2}(?:(?:z*[a-z]|_)[1-9]\d?){2}|^z*[a-z],|^zz`)
	lineOfCells  = regexp.MustCompile(`^[\dxX_]*$`)
)

// Find returns the span of the first game ID in a line, or nil. The ID may be damaged.
func Find(line string) []int {
	at := idPattern.FindStringSubmatchIndex(line)
	if at == nil {
		return nil
	}
	// Any further commas set columns apart.
	k, fields := kindOf(line[at[2]:at[3]]), strings.Split(line[at[4]:at[5]], ",")
	text := strings.Join(fields[:min(len(fields), len(k.fields()))], ",")
	span := []int{at[0], at[4] + len(text)}
	if _, err := k.decode(text); err == nil {
		return span
	}
	// A title or a grid may also follow a size and a colon.
	isSure := len(text) >= 20 || cluesPattern.MatchString(text) && (len(text) >= 8 || !strings.HasPrefix(line[span[1]:], "."))
	if !isSure || lineOfCells.MatchString(text) {
		return nil
	}
	return span
}

// FindSeed is [Find] for PARAMETERS#SEED, from which Solo makes a puzzle.
func FindSeed(line string) []int { return seedPattern.FindStringIndex(line) }

// A kind is what the parameters say.
type kind struct {
	size, boxWidth            int
	jigsaw, killer, diagonals bool
}

func kindOf(parameters string) kind {
	sides := sidePattern.FindStringSubmatch(parameters)
	height, _ := strconv.Atoi(sides[1])
	width, _ := strconv.Atoi(cmp.Or(sides[2], "1"))
	has := func(letter string) bool { return strings.Contains(parameters[len(sides[0]):], letter) }
	return kind{size: height * width, boxWidth: width, jigsaw: has("j") || width == 1, killer: has("k"), diagonals: has("x")}
}

// fields names the parts after the colon.
func (k kind) fields() []string {
	names := []string{"clues"}
	if k.jigsaw {
		names = append(names, "regions")
	}
	if k.killer {
		names = append(names, "cages", "sums")
	}
	return names
}

func (k kind) cell(i int) sudoku.Cell { return sudoku.Cell{Row: i / k.size, Col: i % k.size} }

// Decode returns the puzzle of a game ID.
func Decode(id string) (fpuzzles.Puzzle, error) {
	at := idPattern.FindStringSubmatchIndex(id)
	if at == nil || at[0] != 0 {
		return fpuzzles.Puzzle{}, errors.New("it does not start with parameters such as 3x3, a colon and clues")
	}
	return kindOf(id[at[2]:at[3]]).decode(id[at[4]:])
}

func (k kind) decode(text string) (p fpuzzles.Puzzle, err error) {
	if k.size < 4 || k.size > 25 {
		return p, fpuzzles.Unsupported(fmt.Sprintf("the size is %d, want 4 to 25", k.size))
	}
	names := k.fields()
	fields := strings.SplitN(text, ",", len(names))
	squares, err := k.clues(fields[0])
	if err != nil {
		return p, fmt.Errorf("in the clues: %w", err)
	}
	if len(fields) < len(names) {
		return p, fmt.Errorf("it is cut short before its %s", names[len(fields)])
	}
	if k.jigsaw {
		if err := k.setRegions(squares, fields[1]); err != nil {
			return p, fmt.Errorf("in the regions: %w", err)
		}
	}
	if k.killer {
		cages, err := k.areas(fields[len(fields)-2])
		if err != nil {
			return p, fmt.Errorf("in the cages: %w", err)
		}
		if p.Rules, err = k.cageRules(cages, fields[len(fields)-1]); err != nil {
			return p, fmt.Errorf("in the sums: %w", err)
		}
	}
	if k.diagonals {
		p.Rules = append(p.Rules, fpuzzles.Rule{Form: fpuzzles.Form{Key: "diagonal-", Shape: fpuzzles.Flag}},
			fpuzzles.Rule{Form: fpuzzles.Form{Key: "diagonal+", Shape: fpuzzles.Flag}})
	}
	p.Grid = slices.Collect(slices.Chunk(squares, k.size))
	return p, nil
}

// clues returns the cells in reading order, each in its box.
func (k kind) clues(field string) ([]fpuzzles.Square, error) {
	digits, err := k.numbers(field, k.size)
	squares, boxHeight := make([]fpuzzles.Square, len(digits)), k.size/k.boxWidth
	for i, digit := range digits {
		c := k.cell(i)
		box := c.Row/boxHeight*boxHeight + c.Col/k.boxWidth
		squares[i] = fpuzzles.Square{Given: uint8(digit), HasRegion: true, Region: uint8(box + 1)}
	}
	return squares, err
}

func (k kind) setRegions(squares []fpuzzles.Square, field string) error {
	regions, err := k.areas(field)
	for i, cells := range regions {
		if len(cells) != k.size {
			return fmt.Errorf("the one at %v has %d cells, want %d", cells[0], len(cells), k.size)
		}
		for _, c := range cells {
			squares[c.Row*k.size+c.Col].Region = uint8(i + 1)
		}
	}
	return err
}

// cageRules gives each cage the sum that stands in one of its cells.
func (k kind) cageRules(cages [][]sudoku.Cell, field string) (rules []fpuzzles.Rule, err error) {
	rowSum, total := k.size*(k.size+1)/2, 0
	sums, err := k.numbers(field, rowSum)
	if err != nil {
		return nil, err
	}
	for _, cells := range cages {
		cage, count := fpuzzles.Rule{Form: fpuzzles.Form{Key: "killercage", Shape: fpuzzles.Cage}, Cells: cells}, 0
		for _, c := range cells {
			if sum := sums[c.Row*k.size+c.Col]; sum != 0 {
				cage.Value, count = sum, count+1
			}
		}
		if count != 1 {
			return nil, fmt.Errorf("the cage at %v has %d of them, want 1", cells[0], count)
		}
		rules, total = append(rules, cage), total+cage.Value
	}
	if total != k.size*rowSum {
		return nil, fmt.Errorf("they add up to %d, want %d", total, k.size*rowSum)
	}
	return rules, nil
}
