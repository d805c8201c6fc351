//go:build unix && !aix

package saves

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock locks the folder itself, so that nothing but saved games is ever left in it.
func tryLock(folder string) (unlock func(), err error) {
	file, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = file.Close() }
	if err = unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		unlock()
	}
	if errors.Is(err, unix.EWOULDBLOCK) {
		err = errBusy
	}
	return unlock, err
}
