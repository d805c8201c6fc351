package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The words in a picture cannot match these, since their quotes and angle brackets are escaped.
var (
	tagPattern   = regexp.MustCompile(`<\w+ [^>]*>`)
	paintPattern = regexp.MustCompile(`(fill|stroke)="#([[:xdigit:]]+)"( stroke-width="[3-6]")?`)
)

// Blacken returns a picture for black ink. Each colour becomes the grey that is as light. But
// a press makes grey from dots, which fray small shapes, so text and thin lines become black. Only
// the finest, which rule the cells, stay grey, or they would look like the regions' walls.
// A CSS filter would be shorter, and would make the browser print pixels.
func Blacken(svg string) string {
	return tagPattern.ReplaceAllStringFunc(svg, func(tag string) string {
		element, _, _ := strings.Cut(tag[1:], " ")
		isText := element == "text" || element == "g" || element == "svg" // Only text inherits its colour.
		return paintPattern.ReplaceAllStringFunc(tag, func(paint string) string {
			const nearBlack, nearWhite = 0x30, 0xf0
			parts := paintPattern.FindStringSubmatch(paint)
			attribute, thin := parts[1], parts[3]
			grey, opacity := lightness(parts[2])
			if grey < nearBlack || grey < nearWhite && (isText || thin != "") {
				grey = 0
			}
			return fmt.Sprintf(`%s="#%02x%02[2]x%02[2]x%s"%s`, attribute, grey, opacity, thin)
		})
	})
}

// lightness reads a colour of 3, 4, 6 or 8 hexadecimal digits. The opacity has two, or none.
func lightness(hex string) (grey uint64, opacity string) {
	if len(hex) < 6 {
		var doubled []rune
		for _, digit := range hex {
			doubled = append(doubled, digit, digit)
		}
		hex = string(doubled)
	}
	rgb, _ := strconv.ParseUint(hex[:6], 16, 32) // The pattern has checked the digits.
	return (299*(rgb>>16) + 587*(rgb>>8&0xff) + 114*(rgb&0xff)) / 1000, hex[6:]
}
