package fpuzzles

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/sudoku/sudoku/variant/internal/lzstring"
)

var (
	// packedStart ends where a link's packed JSON begins. Packed, an opening brace is N4.
	packedStart = regexp.MustCompile(`(?:f-puzzles\.com/?\?load=)()|(?:[?&]load=|\bfpuz(?:zles)?)()N4|^\s*()N4I\S{40}`)
	packedText  = regexp.MustCompile(`^(?:[A-Za-z0-9+/= ]|%[0-9A-Fa-f]{2})*`)
	// bareLink is a line that is only an address.
	bareLink     = regexp.MustCompile(`(?i)^\s*(?:https?://|www\.|[a-z0-9.-]+\.[a-z]{2,}/)\S*\s*$`)
	sudokuPadOwn = regexp.MustCompile(`[/=](scl|ctc|scf)\S{20}`)
)

// unpack returns the JSON of the link in a line that matches packedStart.
func unpack(line []byte) ([]byte, error) {
	match := packedStart.FindSubmatchIndex(line)
	line = line[max(match[2], match[4], match[6]):]
	length := len(packedText.Find(line))
	if packedStart.Match(line[length:]) {
		return nil, errors.New("a second link stands on the line, want only one")
	}
	packed, err := url.PathUnescape(string(line[:length]))
	if err != nil {
		return nil, err
	}
	// Forms and mail turn a plus into a space.
	text, err := lzstring.Decode(strings.ReplaceAll(packed, " ", "+"), MaxBytes)
	switch {
	case errors.Is(err, lzstring.ErrLong) || len(text) > MaxBytes:
		return nil, ErrTooLong
	case err != nil:
		return nil, fmt.Errorf("the link is %w", err)
	}
	return []byte(text), nil
}

// refuseLink says why a link without packed JSON cannot be read.
func refuseLink(link []byte) error {
	if format := sudokuPadOwn.FindSubmatch(link); format != nil {
		return fmt.Errorf("the link is in SudokuPad's own format %q, not f-puzzles JSON; use the puzzle's f-puzzles link", format[1])
	}
	return errors.New("the link does not hold a puzzle, and a short link is not fetched; open it in a browser and copy the long link, which has ?load= or /fpuz in it")
}
