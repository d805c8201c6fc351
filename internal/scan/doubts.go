package scan

import "slices"

// maxWaiting bounds the memory for records that are in doubt. Older ones are reported.
const maxWaiting = 1000

// doubts holds back each record that is in doubt until the next sure one settles it.
type doubts struct {
	emit func(Record)

	waiting   []waiting
	lastBlank int // the number of the last blank line
	gridEnd   int // the last line of the last sure record, if that was a grid
}

type waiting struct {
	Record
	blank int // the number of a blank line below it, or 0 if none has come
}

func (d *doubts) isWaiting() bool { return len(d.waiting) > 0 }

func (d *doubts) addBlank(number int) {
	d.lastBlank = number
	for i := len(d.waiting) - 1; i >= 0 && d.waiting[i].blank == 0; i-- {
		d.waiting[i].blank = number
	}
}

func (d *doubts) add(r Record) {
	switch {
	case r.doubt == maybeSource && d.gridEnd > 0, r.doubt == maybeCaption && d.gridEnd > d.lastBlank:
		// It belongs to the grid above.
	case r.doubt == noDoubt:
		d.settle(&r)
		d.emit(r)
	default:
		if r.doubt == maybeSolution { // It is a record in any case.
			d.settle(&r)
		}
		d.wait(r)
	}
}

func (d *doubts) wait(r Record) {
	if len(d.waiting) == maxWaiting {
		d.emit(d.waiting[0].Record)
		d.waiting = d.waiting[1:]
	}
	w := waiting{Record: r}
	if r.Line < d.lastBlank {
		w.blank = d.lastBlank
	}
	d.waiting = append(d.waiting, w)
}

// settle drops the waiting records that are only remarks on next, and hands on the others.
func (d *doubts) settle(next *Record) {
	if d.gridEnd = next.end(); next.Claim != nil {
		d.gridEnd = 0
	}
	d.waiting = slices.DeleteFunc(d.waiting, func(w waiting) bool { return w.isRemarkOn(next) })
	if next.doubt == maybeSolution {
		return
	}
	for i := range d.waiting {
		if w := &d.waiting[i]; w.doubt == maybeSolution && next.Solution != nil {
			w.Fault = &Fault{w.Line, 1, lostPuzzle}
		}
	}
	d.release()
}

func (w *waiting) isRemarkOn(next *Record) bool {
	touches := w.blank == 0 || next.Line < w.blank
	switch w.doubt {
	case maybeTitle:
		return touches || !next.OneLine
	case maybeCaption:
		return touches && next.Claim == nil
	case maybeSource:
		return next.Claim == nil
	default:
		return false
	}
}

// release hands on all that is waiting, as it is.
func (d *doubts) release() {
	for _, w := range d.waiting {
		d.emit(w.Record)
	}
	d.waiting = nil
}
