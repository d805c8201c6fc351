package links

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/sudoku/sudoku/internal/scan"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/lzstring"
	"github.com/sudoku/sudoku/variant/internal/sudokumaker"
)

var (
	// packedStart ends where a link's packed JSON begins. Packed, an opening brace is N4.
	packedStart = regexp.MustCompile(`(?:f-puzzles\.com/?\?load=)()|(?:[?&]load=|\bfpuz(?:zles)?)()N4|(?:^|[,;\t"])\s*()N4I\S{40}`)
	makerStart  = regexp.MustCompile(`sudokumaker\.app/?\?puzzle=()|[?&]puzzle=()N4I`)
	packedText  = regexp.MustCompile(`^(?:[A-Za-z0-9+/= -]|%[0-9A-Fa-f]{2})*`)
	// Forms and mail turn a plus into a space, and SudokuMaker writes a dash for a slash.
	toBase64 = strings.NewReplacer(" ", "+", "-", "/")

	// puzzleSite is a link to a puzzle on a site that plays them, or to a service that shortens such links.
	puzzleSite = regexp.MustCompile(`(?i)\b(?:(?:sudokupad|sudokumaker)\.[a-z.]+|f-puzzles\.com|crackingthecryptic\.com|cracking-the-cryptic\.web\.app|` +
		`github\.io/(?:penpa-edit|Interactive-Sudoku-Solver)|puzz\.link|tinyurl\.com|bit\.ly|git\.io|is\.gd|t\.ly)/[^\s,;"]`)
	// address is any other, alone in a line or in a column.
	address = regexp.MustCompile(`(?i)(?:^|[,;\t])[\s"]*((?:https?://|www\.|[a-z0-9.-]+\.[a-z]{2,}/)\S*?)[\s"]*(?:$|[,;\t])`)
)

// claimLine claims the link or the string in a line, or else a word that is a puzzle in some form that is not read.
func claimLine(line string) *scan.Claim {
	has := func(part string) bool { return strings.Contains(line, part) } // quicker than a regexp
	if has("N4") || has("load=") {
		if at := packedStart.FindStringSubmatchIndex(line); at != nil {
			return claimPacked(line, max(at[2], at[4], at[6]), packedStart)
		}
	}
	if has("puzzle=") {
		if at := makerStart.FindStringSubmatchIndex(line); at != nil {
			return claimPacked(line, max(at[2], at[4]), makerStart)
		}
	}
	if claim := claimString(line); claim != nil {
		return claim
	}
	if has("/") || has("www.") {
		if at := puzzleSite.FindStringIndex(line); at != nil {
			return &scan.Claim{Err: refuseLink(line), Weight: scan.UnlessTouching, Rest: withoutWord(line, at[0])}
		}
		if at := address.FindStringSubmatchIndex(line); at != nil {
			return &scan.Claim{Err: refuseLink(line), Weight: scan.UnlessNear, Rest: withoutWord(line, at[2])}
		}
	}
	return claimUnread(line)
}

// withoutWord returns line without the word that has the given index in it.
func withoutWord(line string, at int) string {
	const separators = " \t,;|\""
	start, end := strings.LastIndexAny(line[:at], separators)+1, len(line)
	if length := strings.IndexAny(line[at:], separators); length >= 0 {
		end = at + length
	}
	return line[:start] + line[end:]
}

// claimPacked claims the link whose packed JSON starts at an index, as the pattern has found.
func claimPacked(line string, start int, pattern *regexp.Regexp) *scan.Claim {
	claim := &scan.Claim{Name: "link", Rest: withoutWord(line, start)}
	packed := packedText.FindString(line[start:])
	if pattern.MatchString(line[start+len(packed):]) {
		claim.Err = errors.New("a second link stands on the line, want only one")
		return claim
	}
	claim.Puzzle, claim.Err = unpack(packed)
	if claim.Err == nil && (pattern == makerStart || sudokumaker.Is(claim.Puzzle)) {
		claim.Puzzle, claim.Err = convert("the SudokuMaker link", sudokumaker.Decode, claim.Puzzle)
	}
	return claim
}

func unpack(escaped string) ([]byte, error) {
	packed, err := url.PathUnescape(escaped)
	if err != nil {
		return nil, err
	}
	unpacked, err := lzstring.Decode(toBase64.Replace(packed), fpuzzles.MaxBytes)
	switch {
	case errors.Is(err, lzstring.ErrLong) || len(unpacked) > fpuzzles.MaxBytes:
		return nil, fpuzzles.ErrTooLong
	case err != nil:
		return nil, fmt.Errorf("the link is %w", err)
	}
	return []byte(unpacked), nil
}
