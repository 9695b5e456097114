package testfiles

import (
	"archive/zip"
	"bytes"
	"slices"
)

// Zipped returns an archive of names and contents, given in turn.
func Zipped(members ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for pair := range slices.Chunk(members, 2) {
		member, _ := w.Create(pair[0])
		_, _ = member.Write([]byte(pair[1]))
	}
	_ = w.Close()
	return out.String()
}
