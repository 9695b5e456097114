package api

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"cascadelab/engine/graphio"
)

// A File is a field that holds a file: a path on the command line, {name, data} in the page.
type File = graphio.File

// MaxFileSize is the size in bytes past which no operation takes a file.
const MaxFileSize = 1 << 30

// CheckFileSize refuses a file past [MaxFileSize].
func CheckFileSize(name string, size int64) error {
	if size > MaxFileSize {
		return fmt.Errorf("%s is larger than %d MB, the most that can be read", name, MaxFileSize>>20)
	}
	return nil
}

// ReadFile reads a whole file. If r knows its size, one that is too large is refused at once.
func ReadFile(name string, r io.Reader) (File, error) {
	var data bytes.Buffer
	if f, ok := r.(fs.File); ok {
		if stat, err := f.Stat(); err == nil {
			if err := CheckFileSize(name, stat.Size()); err != nil {
				return File{}, err
			}
			data.Grow(int(stat.Size()) + bytes.MinRead)
		}
	}
	size, err := data.ReadFrom(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return File{}, err
	}
	return File{Name: name, Data: data.Bytes()}, CheckFileSize(name, size)
}

// A Document is a result that is a file in itself. The command line prints its
// content in place of a table.
type Document interface{ Content() []byte }

// A Remarker is a result with notes. Those of a [Document] go to standard error.
type Remarker interface{ Remarks() []string }
