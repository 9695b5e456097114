//go:build !core

package exercise

import (
	"fmt"

	"cascadelab/engine/graphio"
)

// The most bytes in a file of hand-ins, as it is and unpacked.
const (
	maxFile     = 16 << 20
	maxUnpacked = 4 * maxFile
)

// Collect is [Scan] for every text in a file. What cannot be read gives an entry that says why.
func Collect(file graphio.File) (entries []Entry, skipped []string) {
	if len(file.Data) > maxFile {
		return []Entry{{Source: file.Name, Err: fmt.Errorf("it is larger than %d MB", maxFile>>20)}}, nil
	}
	for _, passage := range graphio.Passages(file, maxUnpacked) {
		switch {
		case findCode(passage.Text) >= 0: // codes are ASCII, whatever the text around them is
		case passage.Sheet:
			skipped = append(skipped, passage.Name+": all of it")
			continue
		case passage.Err != nil:
			entries = append(entries, Entry{Source: passage.Name, Err: passage.Err})
			continue
		}
		found, others := Scan(passage.Name, passage.Text)
		if entries, skipped = append(entries, found...), append(skipped, others...); len(entries) > MaxHandIns {
			break
		}
	}
	if entries == nil {
		return Scan(file.Name, "")
	}
	return entries, skipped
}
