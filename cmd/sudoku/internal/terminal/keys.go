package terminal

import (
	"io"
	"unicode"
)

// A Key is a character in lower case, or one of the constants.
type Key rune

// The keys that are not characters.
const (
	Up Key = -1 - iota
	Down
	Right
	Left
	Erase
	Interrupt // Ctrl-C, which a raw terminal does not turn into a signal
)

// ReadKey returns the next key that a terminal sends. It skips the escape sequences
// of other keys, whose digits must not reach the board.
func ReadKey(r io.RuneScanner) (Key, error) {
	for {
		char, _, err := r.ReadRune()
		switch {
		case err != nil:
			return 0, err
		case char == '\x03':
			return Interrupt, nil
		case char == '0', char == ' ', char == '.', char == '\b', char == '\x7f':
			return Erase, nil
		case char != '\x1b':
			return Key(unicode.ToLower(char)), nil
		}
		switch sequence := readSequence(r); {
		case sequence == "3~":
			return Erase, nil
		case len(sequence) == 1 && 'A' <= sequence[0] && sequence[0] <= 'D':
			return Up - Key(sequence[0]-'A'), nil
		}
	}
}

// readSequence returns the parameters and final character that follow an escape, if any do.
func readSequence(r io.RuneScanner) string {
	if char, _, _ := r.ReadRune(); char != '[' && char != 'O' {
		_ = r.UnreadRune() // fails only after a failed read, which the next repeats
		return ""
	}
	var sequence []rune
	for {
		char, _, err := r.ReadRune()
		if sequence = append(sequence, char); err != nil || char < ' ' || char >= '@' {
			return string(sequence)
		}
	}
}
