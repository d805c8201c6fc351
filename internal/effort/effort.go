// Package effort predicts the time that a person takes to solve a puzzle:
//
//	seconds = scale × rating^ratingPower × scanning^scanningPower
//
// All its arithmetic is in integers, since floating point differs between platforms:
// compilers fuse a multiplication with an addition, and math.Log and math.Exp have assembly.
package effort

import (
	"math/bits"
	"sort"
	"time"
)

// The model, in thousandths. TestFit derives it.
const (
	log2Scale     = 3965
	ratingPower   = 246
	scanningPower = 613
)

// A fixed is a number with 16 binary places.
type fixed int64

const (
	fraction       = 16
	one      fixed = 1 << fraction
)

// Time returns the time for a puzzle that has an empty cell, just this solution, and a
// rating of so many tenths. It rounds up to a whole second.
func Time(puzzle, solution *[9][9]uint8, tenths int) time.Duration {
	rating := fixed(tenths) * one / 10
	log2Seconds := (log2Scale*one + ratingPower*log2(rating) + scanningPower*log2(scanning(puzzle, solution))) / 1000
	const day = 24 * 60 * 60 // far more than any estimate
	seconds := 1 + sort.Search(day, func(i int) bool { return log2(fixed(i+1)*one) >= log2Seconds })
	return time.Duration(seconds) * time.Second
}

// log2 returns the binary logarithm of a positive x. Squaring a number doubles its
// logarithm, and so brings the next binary place in front of the point.
func log2(x fixed) fixed {
	length := bits.Len64(uint64(x))
	log := fixed(length - 1 - fraction)
	mantissa := uint64(x) << (64 - length) >> 32 // from 1 up to 2, with 31 places
	for range fraction {
		mantissa = mantissa * mantissa >> 31
		carry := mantissa >> 32
		log, mantissa = 2*log+fixed(carry), mantissa>>carry
	}
	return log
}
