package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstHeap is how far the heap grows before it is first collected.
	firstHeap = 64 << 20
	// usualFirstHeap is the same under Go's own settings.
	usualFirstHeap = 4 << 20
)

// DelayCollector suits the collector to a process that runs one command, unless the user has
// set it. Otherwise it runs at 4, 8, 16 and 32 MB, while nearly all that was read is in use.
func DelayCollector() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(100 * firstHeap / usualFirstHeap)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}
