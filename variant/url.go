package variant

import (
	"errors"
	"net/url"

	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/lzstring"
)

// URL returns a link at which p can be played on SudokuPad, and which [Parse] reads back.
// The link holds all that [Puzzle.MarshalJSON] writes, so nothing is sent anywhere. After
// the host it has only letters, digits and percent escapes, and needs no quotes in CSV.
//
// URL refuses a malformed puzzle, a rule of your own, and a puzzle whose JSON or link
// would be longer than 1 MiB.
func URL(p Puzzle) (string, error) {
	if err := p.Validate(); err != nil { // MarshalJSON lets the zero Puzzle pass.
		return "", err
	}
	text, err := p.MarshalJSON()
	if err != nil {
		return "", err
	}
	// Unescaped, a plus may become a space on its way, and two slashes one.
	link := "https://sudokupad.app/fpuzzles" + url.QueryEscape(lzstring.Encode(string(text)))
	if len(link) > fpuzzles.MaxBytes {
		return "", errors.New("the puzzle's link is longer than 1 MiB")
	}
	return link, nil
}
