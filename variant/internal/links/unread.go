package links

import (
	"errors"
	"regexp"
	"strings"

	"github.com/sudoku/sudoku/internal/scan"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/solo"
)

// This file names the forms that hold a puzzle and are not read.

const (
	errISS  fpuzzles.Unsupported = "the text of Interactive Sudoku Solver is not read; give the puzzle's f-puzzles JSON or link"
	errSeed fpuzzles.Unsupported = `a random seed of Solo does not hold its puzzle; give the game ID, which has ":" in place of "#"`
)

func errSudokuPad(format string) error {
	return fpuzzles.Unsupported(`the link is in SudokuPad's own format "` + format + `", in which rules are only drawings; use the puzzle's f-puzzles or SudokuMaker link`)
}

var (
	sudokuPadLink = regexp.MustCompile(`[/=](scl|ctc|scf)\S{20}`)
	penpaLink     = regexp.MustCompile(`(?i:penpa)\S*[?#&]p=\S{20}`)
	issLink       = regexp.MustCompile(`Interactive-Sudoku-Solver\S*[?&]q=`)
	puzzLink      = regexp.MustCompile(`puzz\.link/p\?\w+/`)

	sudokuPadWord = regexp.MustCompile(`(?:^|[\s,;"])(scl|ctc)N4\S{20}`)
	issWord       = regexp.MustCompile(`(?:^|[\s,;"])(\.[A-Za-z]*~\S*(?:R\w+C\w|\dx\d))`)
)

// refuseLink says why a link without packed JSON cannot be read.
func refuseLink(link string) error {
	switch format := sudokuPadLink.FindStringSubmatch(link); {
	case penpaLink.MatchString(link):
		return fpuzzles.Unsupported("a Penpa+ link is not read, as its rules are only drawings; use the puzzle's f-puzzles or SudokuMaker link")
	case issLink.MatchString(link):
		return errISS
	case puzzLink.MatchString(link):
		return fpuzzles.Unsupported("a puzz.link link is not read; give the puzzle as a grid")
	case format != nil:
		return errSudokuPad(format[1])
	case solo.FindSeed(strings.ReplaceAll(link, "%23", "#")) != nil:
		return errSeed
	}
	return errors.New("the link does not hold a puzzle, and a short link is not fetched; open it in a browser and copy the long link, which has ?load= or /fpuz in it")
}

// claimUnread claims a word, other than a link, that stands for a puzzle and is not read.
func claimUnread(line string) *scan.Claim {
	has := func(part string) bool { return strings.Contains(line, part) } // quicker than a regexp
	if has("~") {
		if at := issWord.FindStringSubmatchIndex(line); at != nil {
			return &scan.Claim{Err: errISS, Weight: scan.UnlessOnItsLine, Rest: withoutWord(line, at[2])}
		}
	}
	if has("N4") {
		if at := sudokuPadWord.FindStringSubmatchIndex(line); at != nil {
			return &scan.Claim{Err: errSudokuPad(line[at[2]:at[3]]), Weight: scan.UnlessTouching, Rest: withoutWord(line, at[2])}
		}
	}
	if has("#") {
		if at := solo.FindSeed(line); at != nil { // It may also be the title of a grid, as in 4x4#12.
			return &scan.Claim{Err: errSeed, Weight: scan.UnlessNear, Rest: withoutWord(line, at[0])}
		}
	}
	return nil
}
