package logic

import "slices"

// A Step is one deduction: it places candidates or removes them. Its fields are those
// of the public Step, and the file of each family of techniques says what its steps
// hold in them. A candidate's role never depends on its place in Pattern.
type Step struct {
	Technique     string
	Detail        string
	Place, Remove []Candidate
	Pattern       []Candidate   // all that the reasoning rests on
	Fins          []Candidate   // those of Pattern that spoil a fish
	Sets          [][]Candidate // those of Pattern that act together
	Units         []Unit
	Chains        [][]Link

	// Blockers are the placed digits behind a single. They are added only for a person to read.
	Blockers []Candidate

	// No finder sets these: they come from the steps of other strategies.
	Reason string
	Guess  bool

	// Length is the number of cells round a loop, or of links as Sudoku Explainer
	// counts them. It serves to rate a step just found, and is not stored.
	Length int
	Rating int // in tenths; 0 until the ladder has rated it
}

// A Link says that a candidate is true (on) or false. The first link of a chain
// is assumed, and each of the others follows from earlier ones.
type Link struct {
	Candidate Candidate
	Group     []Candidate // further places for its digit: on, one of them all is true; off, none is
	On        bool
	From      []int // the links that it follows from, ascending
	InUnit    bool  // it follows within Unit, not within its cell
	Unit      Unit
	Because   *Step // the step that removes it, once those links hold
}

// Candidates returns all that the link speaks of: its candidate, then its group.
func (l *Link) Candidates() []Candidate { return append([]Candidate{l.Candidate}, l.Group...) }

// Reset empties the step, but for its Technique, and keeps the memory of its flat lists.
func (s *Step) Reset(detail string) {
	s.Detail, s.Length, s.Rating = detail, 0, 0
	s.Place, s.Remove, s.Pattern = s.Place[:0], s.Remove[:0], s.Pattern[:0]
	s.Fins, s.Sets, s.Units, s.Chains = s.Fins[:0], s.Sets[:0], s.Units[:0], s.Chains[:0]
}

// Cite adds the given members of a slot to the pattern.
func (s *Step) Cite(slot Slot, which Mask) {
	for i := range which.All() {
		s.Pattern = append(s.Pattern, members[slot][i])
	}
}

// Clone returns a copy of s that outlasts the search that found it. It shares only
// the links of its chains, which nothing changes.
func (s *Step) Clone() *Step {
	c := *s
	c.Place, c.Remove, c.Pattern = slices.Clone(s.Place), slices.Clone(s.Remove), slices.Clone(s.Pattern)
	c.Fins, c.Sets, c.Units, c.Chains = slices.Clone(s.Fins), slices.Clone(s.Sets), slices.Clone(s.Units), slices.Clone(s.Chains)
	for i, set := range c.Sets {
		c.Sets[i] = slices.Clone(set)
	}
	return &c
}

// An Effect is what a step does, in a form that can be compared or be a map's key.
type Effect struct{ Place, Remove CandidateSet }

// Effect returns what s does.
func (s *Step) Effect() (e Effect) {
	for _, c := range s.Place {
		e.Place.Add(c)
	}
	for _, c := range s.Remove {
		e.Remove.Add(c)
	}
	return e
}
