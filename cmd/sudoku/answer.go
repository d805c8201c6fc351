package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
)

// answered is the outcome of a puzzle that hint, explain or rate has dealt with.
var answered = &outcome{"ok", exitFine}

// An answer opens each JSON object of hint, explain and rate.
type answer struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Puzzle string `json:"puzzle,omitempty"`
	Status string `json:"status"`
	Error  string `json:"error,omitempty"`
}

func answerFor(file string, r *record) answer {
	a := answer{File: file, Line: r.line, Status: r.status()}
	if r.outcome != unreadable {
		a.Puzzle = r.grid.String()
	}
	if r.fault != nil {
		a.Error = r.fault.Error()
	}
	return a
}

// status names all the good outcomes alike, whatever a summary calls them.
func (r *record) status() string {
	if r.outcome.status == exitFine {
		return answered.name
	}
	return r.outcome.name
}

func jsonFlag(flags *flag.FlagSet) *bool {
	return flags.Bool("json", false, "write a line of JSON for each puzzle")
}

// appendJSON appends one of this package's JSON forms, and a newline.
func appendJSON[Form ratingForm | stepsForm](out []byte, form Form) []byte {
	buffer := bytes.NewBuffer(out)
	_ = json.NewEncoder(buffer).Encode(form) // The forms hold nothing that JSON cannot.
	return buffer.Bytes()
}

// answerEach is stream.summarize for workers that need the name of their file.
func answerEach(ctx context.Context, c *console, operands []string, newWorker func(file string) worker) error {
	names, err := c.inputNames(ctx, operands)
	flow := new(stream)
	for i := 0; i < len(names) && err == nil; i++ {
		flow.newWorker = func() worker { return newWorker(names[i]) }
		err = flow.summarize(ctx, c, names[i:i+1])
	}
	return err
}
