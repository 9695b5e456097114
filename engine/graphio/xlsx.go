//go:build !core

package graphio

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

const workbookPart = "xl/workbook.xml"

// A workbook is an xlsx file (ECMA-376): a zip archive of XML parts. Only the values of
// cells are read, so a date is its serial number.
type workbook struct {
	archive       *zip.Reader
	sheets, parts []string // the name of each visible sheet, and where it is kept
	texts         []string // the shared strings
}

func (w *workbook) walk(part string, visit func(e *element, opens bool) error) error {
	at := slices.IndexFunc(w.archive.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, part) })
	if at < 0 {
		return fmt.Errorf("the workbook is damaged: it lacks %s", quote(part))
	}
	data, err := readMember(w.archive.File[at])
	if err != nil {
		return err
	}
	text, err := decode(File{part, data}, true)
	if err != nil {
		return err
	}
	return walkXML(text, visit)
}

func readWorkbook(data []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	total := uint64(0)
	for _, member := range archive.File {
		if total += min(member.UncompressedSize64, MaxUnpacked+1); total > MaxUnpacked {
			return nil, errTooLarge
		}
	}
	w := &workbook{archive: archive}
	parts, textPart := map[string]string{}, ""
	err = w.walk("xl/_rels/workbook.xml.rels", func(e *element, _ bool) error {
		target, absolute := strings.CutPrefix(e.attribute("Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		switch path.Base(e.attribute("Type")) {
		case "worksheet":
			parts[e.attribute("Id")] = target
		case "sharedStrings":
			textPart = target
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = w.walk(workbookPart, func(e *element, opens bool) error {
		part := parts[e.attribute("id")]
		if opens && e.name == "sheet" && part != "" && !strings.HasSuffix(e.attribute("state"), "idden") && !slices.Contains(w.parts, part) {
			w.sheets, w.parts = append(w.sheets, e.attribute("name")), append(w.parts, part)
		}
		return nil
	})
	if err != nil || textPart == "" {
		return w, err
	}
	var text []byte
	return w, w.walk(textPart, func(e *element, opens bool) error {
		switch {
		case opens:
		case e.name == "t" && e.parent != "rPh": // rPh is a guide to pronunciation
			text = append(text, e.text...)
		case e.name == "si":
			w.texts, text = append(w.texts, string(text)), text[:0]
		}
		return nil
	})
}

// rows returns the rows of a sheet that hold anything.
func (w *workbook) rows(sheet int) (rows []Row, err error) {
	var row Row
	var value []byte
	column, cells := 0, 0
	err = w.walk(w.parts[sheet], func(e *element, opens bool) error {
		switch {
		case opens && e.name == "row":
			line, ok := wholeNumber(e.attribute("r"))
			if !ok || line <= row.Line {
				line = row.Line + 1
			}
			row, column = Row{Line: line}, 0
		case opens:
		case e.name == "v", e.name == "t" && e.parent != "rPh":
			value = append(value, e.text...)
		case e.name == "c":
			column = max(column, columnNumber(e.attribute("r"))) + 1
			if cell := w.cell(e.attribute("t"), string(value)); cell != "" {
				if cells += column - row.width(); cells > MaxCells {
					return errTooManyCells
				}
				row.Cells = append(append(row.Cells, make([]string, column-1-row.width())...), cell)
			}
			value = value[:0]
		case e.name == "row" && row.Cells != nil:
			rows, row.Cells = append(rows, row), nil
		}
		return nil
	})
	return rows, err
}

// columnNumber returns the column, from 0, of a reference such as "AB12".
func columnNumber(reference string) int {
	n := 0
	for i := 0; i < min(len(reference), 3) && reference[i]-'A' < 26; i++ {
		n = 26*n + int(reference[i]-'A') + 1
	}
	return n - 1
}

func (w *workbook) cell(kind, value string) string {
	switch kind {
	case "s":
		if i, ok := wholeNumber(value); ok && i < len(w.texts) {
			value = w.texts[i]
		}
	case "b":
		return strconv.FormatBool(value == "1")
	case "", "n":
		// The number 7 may be kept as 7.0 and 0.1 as 0.10000000000000001.
		if x, ok := plainNumber(value); ok && strings.ContainsAny(value, ".eE") {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	return strings.TrimSpace(value)
}

// openWorkbook finds the layout of one sheet.
func openWorkbook(file File, opt TableOptions) (*Table, error) {
	w, err := readWorkbook(file.Data)
	if err != nil {
		return nil, err
	}
	var best *Table
	bestScore := -1
	for i, name := range w.sheets {
		if opt.Sheet != "" && !strings.EqualFold(name, strings.TrimSpace(opt.Sheet)) {
			continue
		}
		rows, err := w.rows(i)
		if err != nil {
			return nil, fmt.Errorf("sheet %s: %w", quote(name), err)
		}
		t := &Table{Name: file.title(), all: heldRows(rows), sheets: w.sheets, sheet: name, decimal: '.'}
		t.findHeader(opt)
		width, _ := usual(t.head, Row.filled)
		score := min(width, 2)
		for _, known := range opt.Names {
			if width > 0 && t.Column(known) >= 0 {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = t, score
		}
	}
	switch {
	case best == nil && opt.Sheet != "":
		return nil, fmt.Errorf("it has no sheet %s; its sheets are %s", quote(opt.Sheet), strings.Join(w.sheets, ", "))
	case best == nil:
		return nil, errors.New("the workbook has no sheet")
	case len(w.sheets) > 1 && opt.Sheet == "":
		best.note("Read the sheet %s, one of %d.", quote(best.sheet), len(w.sheets))
	}
	return best, nil
}
