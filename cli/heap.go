package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// largeFile is the size in bytes from which huge pages save more than they cost.
	largeFile = 1 << 17
	// firstHeap is how far a prepared heap grows before it is first collected.
	firstHeap = 64 << 20
	// leastHeap is the same for Go's own settings.
	leastHeap = 4 << 20
)

var heapPrepared sync.Once

// prepareHeap readies the heap for a file of the given size, unless the user has set the
// collector. Otherwise a short command spends a third of its time on page faults, and on
// collecting while nearly all that it has read is in use.
func prepareHeap(fileSize int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	heapPrepared.Do(func() {
		usual := debug.SetGCPercent(-1)
		if fileSize >= largeFile {
			askForHugePages(int(min(firstHeap+4*fileSize, 8*firstHeap)))
		}
		debug.SetGCPercent(100 * firstHeap / leastHeap)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	})
}
