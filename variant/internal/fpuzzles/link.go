package fpuzzles

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/sudoku/sudoku/internal/scan"
	"github.com/sudoku/sudoku/variant/internal/lzstring"
)

var (
	// packedStart ends where a link's packed JSON begins. Packed, an opening brace is N4.
	packedStart = regexp.MustCompile(`(?:f-puzzles\.com/?\?load=)()|(?:[?&]load=|\bfpuz(?:zles)?)()N4|(?:^|[,;\t"])\s*()N4I\S{40}`)
	packedText  = regexp.MustCompile(`^(?:[A-Za-z0-9+/= ]|%[0-9A-Fa-f]{2})*`)

	// puzzleSite is a link to a puzzle on a site that plays them, or to a service that shortens such links.
	puzzleSite = regexp.MustCompile(`(?i)\b(?:(?:sudokupad|sudokumaker)\.[a-z.]+|f-puzzles\.com|crackingthecryptic\.com|cracking-the-cryptic\.web\.app|` +
		`github\.io/(?:penpa-edit|Interactive-Sudoku-Solver)|puzz\.link|tinyurl\.com|bit\.ly|git\.io|is\.gd|t\.ly)/[^\s,;"]`)
	// address is any other, alone in a line or in a column.
	address      = regexp.MustCompile(`(?i)(?:^|[,;\t])[\s"]*((?:https?://|www\.|[a-z0-9.-]+\.[a-z]{2,}/)\S*?)[\s"]*(?:$|[,;\t])`)
	sudokuPadOwn = regexp.MustCompile(`[/=](scl|ctc|scf)\S{20}`)

	// otherForm is the text of Interactive Sudoku Solver, JSudoku or Solo.
	otherForm = regexp.MustCompile(`(?:^|[\s,;"])(\.[A-Za-z]*~\S*(?:R\w+C\w|\dx\d)|\d+x\d+:\w*:k:\d|\d+(?:x\d+[a-z]*|[jkx]+):[\w,]{10})`)
)

// findLink claims the link in a line, or else a word that is a puzzle in some form that is not read.
func findLink(line string) *scan.Claim {
	has := func(part string) bool { return strings.Contains(line, part) } // quicker than a regexp
	if has("N4") || has("load=") {
		if at := packedStart.FindStringSubmatchIndex(line); at != nil {
			start := max(at[2], at[4], at[6])
			claim := &scan.Claim{Rest: withoutWord(line, start)}
			claim.Puzzle, claim.Err = unpack(line[start:])
			return claim
		}
	}
	if has("/") || has("www.") {
		if at := puzzleSite.FindStringIndex(line); at != nil {
			return &scan.Claim{Err: refuseLink(line), Weight: scan.UnlessTouching, Rest: withoutWord(line, at[0])}
		}
		if at := address.FindStringSubmatchIndex(line); at != nil {
			return &scan.Claim{Err: refuseLink(line), Weight: scan.UnlessNear, Rest: withoutWord(line, at[2])}
		}
	}
	if has("~") || has(":") {
		if at := otherForm.FindStringSubmatchIndex(line); at != nil {
			return &scan.Claim{Err: errOtherForm, Weight: scan.UnlessOnItsLine, Rest: withoutWord(line, at[2])}
		}
	}
	return nil
}

var errOtherForm = errors.New("the line is a puzzle in another program's form, which is not read; give its f-puzzles JSON or link")

// withoutWord returns line without the word that has the given index in it.
func withoutWord(line string, at int) string {
	const separators = " \t,;|\""
	start, end := strings.LastIndexAny(line[:at], separators)+1, len(line)
	if length := strings.IndexAny(line[at:], separators); length >= 0 {
		end = at + length
	}
	return line[:start] + line[end:]
}

// unpack returns the JSON that is packed at the start of text.
func unpack(text string) ([]byte, error) {
	length := len(packedText.FindString(text))
	if packedStart.MatchString(text[length:]) {
		return nil, errors.New("a second link stands on the line, want only one")
	}
	packed, err := url.PathUnescape(text[:length])
	if err != nil {
		return nil, err
	}
	// Forms and mail turn a plus into a space.
	unpacked, err := lzstring.Decode(strings.ReplaceAll(packed, " ", "+"), MaxBytes)
	switch {
	case errors.Is(err, lzstring.ErrLong) || len(unpacked) > MaxBytes:
		return nil, ErrTooLong
	case err != nil:
		return nil, fmt.Errorf("the link is %w", err)
	}
	return []byte(unpacked), nil
}

// refuseLink says why a link without packed JSON cannot be read.
func refuseLink(link string) error {
	if format := sudokuPadOwn.FindStringSubmatch(link); format != nil {
		return fmt.Errorf("the link is in SudokuPad's own format %q, not f-puzzles JSON; use the puzzle's f-puzzles link", format[1])
	}
	return errors.New("the link does not hold a puzzle, and a short link is not fetched; open it in a browser and copy the long link, which has ?load= or /fpuz in it")
}
