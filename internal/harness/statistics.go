package harness

import (
	"math"
	"slices"
	"time"
)

// A Result says how one solver did.
type Result struct {
	Solved, TimedOut        int // the other puzzles left it stuck
	Median, P99, Worst      time.Duration
	Mean, MeanLow, MeanHigh time.Duration // the bounds are 0 if there is no interval
	Attempts                []Attempt
}

// summarize needs at least one attempt.
func summarize(attempts []Attempt) Result {
	r := Result{Attempts: attempts}
	times := make([]time.Duration, len(attempts))
	for i, a := range attempts {
		times[i] = a.Time
		if a.Verdict.solved() {
			r.Solved++
		} else if a.Verdict == TimedOut {
			r.TimedOut++
		}
	}
	r.Median, r.P99, r.Worst = percentile(times, 50), percentile(times, 99), percentile(times, 100)
	r.Mean, r.MeanLow, r.MeanHigh = meanWithInterval(times)
	return r
}

// percentile sorts times, and returns the least that p percent of them do not exceed.
func percentile(times []time.Duration, p int64) time.Duration {
	slices.Sort(times)
	return times[(int64(len(times))*p+99)/100-1]
}

// fewestForInterval is the number of times below which their skew cannot be estimated.
const fewestForInterval = 10

// meanWithInterval returns the mean of the times, and a 95% confidence interval for it.
//
// A few puzzles take far longer than the rest, and a sample that happens to miss them has
// both a low mean and a low spread. So the usual interval, the mean plus or minus two
// standard errors, ends too low. This one corrects for the skew by Hall's transformation.
func meanWithInterval(times []time.Duration) (mean, low, high time.Duration) {
	n := float64(len(times))
	var sum, squares, cubes float64
	for _, t := range times {
		sum += float64(t)
	}
	average := sum / n
	for _, t := range times {
		d := float64(t) - average
		squares, cubes = squares+d*d, cubes+d*d*d
	}
	nearest := func(ns float64) time.Duration { return time.Duration(math.Round(max(ns, 0))) }
	switch mean = nearest(average); {
	case len(times) < fewestForInterval:
		return mean, 0, 0
	case squares == 0:
		return mean, mean, mean
	}
	standardError := math.Sqrt(squares / (n - 1) / n)
	skewness := cubes / n / math.Pow(squares/n, 1.5)

	// If t is the mean's error, measured in standard errors, then t + at² + a²t³/3 + a/2
	// has almost no skew. Each bound solves that for t, at one of the two quantiles.
	a := skewness / (3 * math.Sqrt(n))
	bound := func(quantile float64) time.Duration {
		root := math.Cbrt(1 + 3*a*(quantile-a/2))
		t := 3 * (quantile - a/2) / (root*root + root + 1) // equals (root-1)/a, but allows a = 0
		return nearest(average - t*standardError)
	}
	quantile := studentQuantile(n - 1)
	return mean, bound(quantile), bound(-quantile)
}

// studentQuantile returns the 97.5th percentile of Student's t distribution. It is a series
// about the normal one, and is right to 0.2% from nine degrees of freedom up.
func studentQuantile(freedom float64) float64 {
	const z = 1.959964
	return z + (z*z*z+z)/(4*freedom) + (5*z*z*z*z*z+16*z*z*z+3*z)/(96*freedom*freedom)
}
