package ladder

// A Step is one deduction: it places one candidate or removes some. The file of
// each family says what its steps hold in Pattern and Houses.
type Step struct {
	Rung          Rung
	Rating        int // in tenths
	Detail        string
	Place, Remove []Candidate
	Pattern       []Candidate
	Houses        []House
	Chains        [][]Link
	Complexity    int // of the chains, as Sudoku Explainer counts it
}

// A Link says that a candidate is true (on) or false. The first link of a chain
// is assumed, and each of the others follows from earlier ones.
type Link struct {
	Candidate Candidate
	On        bool
	From      []int // the links that it follows from, ascending
	InHouse   bool  // it follows within House, not within its cell
	House     House
	Because   *Step // the step that removes it, once those links hold
}

// The particular forms that a Step's Detail names.
const (
	Pointing = "pointing"
	Claiming = "claiming"

	Type1       = "type 1"
	Type2       = "type 2"
	Type3       = "type 3"
	Type3Hidden = "type 3 hidden"
	Type4       = "type 4"

	XCycle       = "x-cycle"
	YCycle       = "y-cycle"
	Cycle        = "cycle"
	XChain       = "x-chain"
	ForcingChain = "forcing chain"

	Contradiction = "contradiction"
	DoubleForcing = "double"
	CellForcing   = "cell"
	UnitForcing   = "unit"

	WrongGuess = "wrong guess" // on no rung: removes a trial that fails
)

// A draft is a Step in the making. It keeps evidence only if asked to, and its
// slices are reused from step to step, so that rating allocates nothing.
type draft struct {
	Step
	evidence bool
}

// begin starts the step afresh.
func (d *draft) begin(rating int, detail string) {
	d.Rating, d.Detail, d.Complexity = rating, detail, 0
	d.Place, d.Remove, d.Pattern, d.Houses = d.Place[:0], d.Remove[:0], d.Pattern[:0], d.Houses[:0]
}

// strike removes those of the digits that the cell has.
func (d *draft) strike(b *Board, cell int, digits mask) {
	for digit := range (b.digits(cell) & digits).all() {
		d.Remove = append(d.Remove, At(cell, digit))
	}
}

// strikeAll is strike for each of the cells. It reports whether the step removes anything.
func (d *draft) strikeAll(b *Board, cells cellSet, digits mask) bool {
	for cell := range cells.all() {
		d.strike(b, cell, digits)
	}
	return len(d.Remove) > 0
}

// cite adds the given members of a slot to the pattern.
func (d *draft) cite(s slot, which mask) {
	if d.evidence {
		for i := range which.all() {
			d.Pattern = append(d.Pattern, members[s][i])
		}
	}
}

// citeCell adds all the candidates of a cell to the pattern.
func (d *draft) citeCell(b *Board, cell int) { d.cite(cellSlot(cell), b.digits(cell)) }

func (d *draft) citeHouse(h House) {
	if d.evidence {
		d.Houses = append(d.Houses, h)
	}
}
