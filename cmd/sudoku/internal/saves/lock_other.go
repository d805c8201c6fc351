//go:build (!unix && !windows) || aix

package saves

// tryLock does nothing, as these systems have no such lock.
func tryLock(string) (unlock func(), err error) { return func() {}, nil }
