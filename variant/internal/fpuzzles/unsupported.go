package fpuzzles

import "errors"

// Unsupported is an error that wraps [errors.ErrUnsupported] without repeating its words.
type Unsupported string

func (e Unsupported) Error() string { return string(e) }
func (Unsupported) Unwrap() error   { return errors.ErrUnsupported }
