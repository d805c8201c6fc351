package lzstring

import (
	"errors"
	"strings"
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

func TestEncode(t *testing.T) {
	for want, text := range packed {
		if got := Encode(text); got != strings.TrimRight(want, "=") {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzEncode(f *testing.F) {
	for _, text := range packed {
		f.Add(text)
	}
	f.Add("\x00\x00ÿĀ\x00ÿĀÿĀÿĀ")
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := Decode(Encode(text), len(text)); got != string([]rune(text)) || err != nil {
			t.Errorf("%q came back as %q, %v", text, got, err)
		}
	})
}
