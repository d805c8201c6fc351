package lzstring

import (
	"errors"
	"testing"
	"unicode/utf16"
)

// These were packed by lz-string 1.5.0.
var packed = map[string]string{
	"Q===":                 "",
	"IZA=":                 "a",
	"IY1o":                 "aaaaaaaaaa",
	"jUEEMg==":             "€a",
	"IYI15QagmzF4NwAPaA==": "abababab€€€€😀",
}

func TestDecode(t *testing.T) {
	for text, want := range packed {
		units := len(utf16.Encode([]rune(want)))
		if got, err := Decode(text, units); got != want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", text, got, err, want)
		}
		if _, err := Decode(text, units-1); units > 0 && !errors.Is(err, ErrLong) {
			t.Errorf("%s with too low a limit: %v", text, err)
		}
	}
	for text, want := range map[string]error{"": ErrShort, "IYI15Qag": ErrShort, "IYI15Q!gmzF4NwAPaA": ErrShort, "w": ErrDamaged, "Ib///": ErrDamaged} {
		if _, err := Decode(text, 100); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for text := range packed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const limit = 200
		got, err := Decode(text, limit)
		if len(utf16.Encode([]rune(got))) > limit {
			t.Errorf("%d bytes came out", len(got))
		}
		if longer, _ := Decode(text+"more", limit); err == nil && longer != got {
			t.Errorf("text after the end turned %q into %q", got, longer)
		}
	})
}
