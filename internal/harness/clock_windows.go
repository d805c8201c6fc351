package harness

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// fineClock reads the performance counter, since package time moves in steps of
// half a millisecond or more here.
func fineClock() func() time.Duration {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	counter := kernel.NewProc("QueryPerformanceCounter")
	var frequency int64
	if ok, _, _ := kernel.NewProc("QueryPerformanceFrequency").Call(uintptr(unsafe.Pointer(&frequency))); ok == 0 || frequency <= 0 {
		return monotonicClock()
	}
	address := counter.Addr()
	return func() time.Duration {
		var count int64
		_, _, _ = syscall.SyscallN(address, uintptr(unsafe.Pointer(&count))) // It works if the frequency is known.
		return time.Duration(count/frequency)*time.Second + time.Duration(count%frequency*1e9/frequency)
	}
}
