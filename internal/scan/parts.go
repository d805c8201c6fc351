package scan

import (
	"regexp"
	"strings"
)

// parts joins a labelled puzzle with the parts that follow it: its solution, or the
// sections of a saved .sdk game.
type parts struct {
	emit func(Record)

	held    *Record // a puzzle whose parts may follow
	paired  bool    // a puzzle has had such a solution
	inGame  bool    // the last puzzle's label was a section's title
	section *section
}

// A section is a part of a saved game that is not read, such as [Colours].
// A blank line ends it, unless the file has one after every line.
type section struct {
	started bool
	spacing int // the blank lines between its title and its first line
	blanks  int // since its last line
}

var sectionPattern = regexp.MustCompile(`^\[[\w ]+\]$`)

func (p *parts) isWaiting() bool { return p.held != nil }

func (p *parts) addTitle(title string, label role) {
	isSection := sectionPattern.MatchString(strings.TrimSpace(title))
	switch {
	case label == puzzleRole:
		p.release()
		p.inGame = isSection
	case label != noRole:
		p.closeSection()
	case isSection && p.inGame && p.held != nil:
		p.section = new(section)
	}
}

// addLine notes a line that is not blank.
func (p *parts) addLine() {
	if p.section != nil {
		p.section.started, p.section.blanks = true, 0
	}
}

// endsAtBlank notes a blank line, and reports whether it ends a section.
func (p *parts) endsAtBlank() bool {
	s := p.section
	if s == nil {
		return false
	}
	if s.blanks++; !s.started {
		s.spacing++
	}
	return s.blanks > s.spacing
}

func (p *parts) closeSection() { p.section = nil }

// add hands on a record, or makes it a part of the one before.
func (p *parts) add(r Record) {
	if p.section != nil && r.Claim == nil && !r.looksLikePuzzle() {
		return
	}
	if p.held != nil {
		if part := r; p.held.absorb(&part) {
			if p.paired = p.paired || part.role == solutionRole; part.OneLine {
				p.release()
			}
			return
		}
		p.release()
	}
	if r.role == solutionRole && p.paired && r.Fault == nil {
		r.Fault = &Fault{r.Line, 1, "a solution without its puzzle"}
	}
	if r.role == puzzleRole {
		held := r
		p.held = &held
	} else {
		p.emit(r)
	}
}

func (p *parts) release() {
	if p.held != nil {
		p.emit(*p.held)
	}
	p.held, p.section = nil, nil
}

// looksLikePuzzle tells a puzzle from a grid of colours or flags, which repeats its few values.
func (r *Record) looksLikePuzzle() bool {
	lines, _ := r.repeats()
	return lines == 0 && r.size*r.size-r.holes() > r.size
}

// absorb makes part a part of the puzzle r, if its role says so and its cells agree.
func (r *Record) absorb(part *Record) bool {
	switch {
	case part.Fault != nil:
		return false
	case part.role == solutionRole && r.Solution == nil && (part.follows(r) || r.Fault != nil):
		r.Solution = part
	case part.role == stateRole && r.Played == nil && (part.follows(r) || r.Fault != nil):
		r.Played = &part.Grid
	case part.role == marksRole && part.Marks != nil:
		r.Marks = part.Marks
	default:
		return false
	}
	return true
}
