//go:build !core

package graphio

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
)

// A Passage is one of the texts in a file, or the reason why it cannot be read.
type Passage struct {
	Name string
	Text string
	Err  error
	// Sheet tells that it is one of several sheets of a workbook.
	Sheet bool
}

// maxArchiveDepth lets a zip archive hold documents and archives, but those no further ones.
const maxArchiveDepth = 2

// Passages returns all the text in a file, for a reader that searches it: every sheet of a
// workbook with a line for each row, a Word or OpenDocument file with a line for each paragraph,
// and every member of a zip archive. It unpacks at most limit bytes. Where a text is no
// UTF-8, its passage has both the error and what can be read of it.
func Passages(file File, limit int) []Passage {
	r := &passageReader{left: uint64(limit), errLimit: fmt.Errorf("it unpacks to more than %d MB", limit>>20)}
	r.read(file, 0)
	if r.found == nil {
		return []Passage{{Name: file.Name}}
	}
	return r.found
}

type passageReader struct {
	found    []Passage
	left     uint64
	errLimit error
}

func (r *passageReader) add(name, text string, err error) {
	r.found = append(r.found, Passage{Name: name, Text: text, Err: err})
}

func (r *passageReader) take(size uint64) bool {
	fits := size <= r.left
	if fits {
		r.left -= size
	}
	return fits
}

func (r *passageReader) read(file File, depth int) {
	if hasMagic(file.Data, zipMagic) {
		if err := r.archive(file, depth); err != nil {
			r.add(file.Name, "", err)
		}
		return
	}
	text, err := decode(file, false)
	if hasMagic(file.Data, gzipMagic) && depth == 0 {
		if text, err = Text(file); !r.take(uint64(len(text))) {
			text, err = "", r.errLimit
		}
	} else if err != nil {
		text = strings.ToValidUTF8(string(unixLines(file.Data, false)), "?")
	}
	r.add(file.Name, text, err)
}

func (r *passageReader) archive(file File, depth int) error {
	archive, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return fmt.Errorf("it is damaged or cut short (%w)", err)
	}
	named := func(name string) int {
		return slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
	}
	if at := max(named("word/document.xml"), named("content.xml")); at >= 0 && max(named("[Content_Types].xml"), named("mimetype")) >= 0 {
		return r.document(file.Name, archive.File[at])
	}
	for _, member := range archive.File {
		if !r.take(member.UncompressedSize64) {
			return r.errLimit
		}
	}
	if named(workbookPart) >= 0 {
		return r.workbook(file)
	}
	if depth >= maxArchiveDepth {
		return fmt.Errorf("it is an archive within %d others; unpack it", depth)
	}
	for _, member := range archive.File {
		if member.FileInfo().IsDir() || strings.HasPrefix(path.Base(member.Name), ".") {
			continue
		}
		name := file.Name + "/" + strings.ToValidUTF8(member.Name, "?")
		if data, err := readMember(member); err != nil {
			r.add(name, "", err)
		} else {
			r.read(File{name, data}, depth+1)
		}
	}
	return nil
}

func (r *passageReader) workbook(file File) error {
	w, err := readWorkbook(file.Data)
	if err != nil {
		return err
	}
	for i, sheet := range w.sheets {
		name := file.Name
		if len(w.sheets) > 1 {
			name += ", sheet " + sheet
		}
		rows, err := w.rows(i)
		var text strings.Builder
		line := 1
		for _, row := range rows {
			size := row.Line - line
			for _, cell := range row.Cells { // a shared string may stand in any number of cells
				size += len(cell) + 1
			}
			if !r.take(uint64(size)) {
				return r.errLimit
			}
			text.WriteString(strings.Repeat("\n", row.Line-line))
			text.WriteString(strings.Join(strings.Fields(strings.Join(row.Cells, ",")), " "))
			line = row.Line
		}
		if rows != nil {
			r.found = append(r.found, Passage{Name: name, Text: text.String(), Sheet: len(w.sheets) > 1})
		}
		if err != nil {
			r.add(name, "", err)
		}
	}
	return nil
}

// document reads the paragraphs of a Word or OpenDocument file, and the rows of its tables.
func (r *passageReader) document(name string, body *zip.File) error {
	if !r.take(body.UncompressedSize64) {
		return r.errLimit
	}
	data, err := readMember(body)
	if err != nil {
		return err
	}
	scanner := xmlScanner{rest: string(data), line: 1}
	var text strings.Builder
	inRow := false
	for t := &scanner.token; scanner.rest != ""; {
		if err := scanner.next(); err != nil {
			return err
		}
		text.WriteString(t.text)
		switch tag := t.name.Local; {
		case tag == "tr" || tag == "table-row":
			if inRow = !t.closes; t.closes {
				text.WriteByte('\n')
			}
		case !t.closes:
		case tag == "p" && !inRow:
			text.WriteByte('\n')
		case slices.Contains([]string{"p", "br", "tab", "s", "line-break"}, tag):
			text.WriteByte(' ')
		}
	}
	r.add(name, strings.ToValidUTF8(text.String(), "?"), nil)
	return nil
}
