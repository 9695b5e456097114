package cli

import (
	"runtime"
	"syscall"
)

// askForHugePages marks the next bytes of the heap for pages of 2 MB, which many systems give
// only on request. It allocates them without touching them, and frees them for what comes next.
func askForHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // without them, all works as before
	runtime.GC()
}
