package graphio

import (
	"errors"
	"strings"
)

// A pajekReader reads the first network of a Pajek .net or .paj file.
type pajekReader struct {
	*builder
	section   string
	n         int // -1 before *Vertices
	firstMode int // the number of nodes of the first kind, in a two-mode network
	cell      int // the next cell of a *Matrix
	foreign   bool
}

func (b *builder) readPajek(text string) error {
	p := &pajekReader{builder: b, n: -1}
	err := dialect{separator: spaces}.rows(text)(p.readRow)
	if errors.Is(err, errEnough) {
		b.note("Read only the first network of the file.")
		return nil
	}
	if p.cell > 0 {
		b.dropUnitWeights()
	}
	return err
}

func (p *pajekReader) readRow(row Row) error {
	if strings.HasPrefix(row.Cells[0], "*") {
		return p.startSection(row)
	}
	if p.foreign || p.section == "*network" {
		return nil
	}
	if p.section == "*matrix" {
		return p.readMatrixRow(row)
	}
	u, err := p.vertex(row, 0)
	if err != nil {
		return err
	}
	if p.section == "*vertices" {
		p.label(u, row.Cell(1), statedLabel)
		p.place(u, row.Cell(2), row.Cell(3), false)
		return nil
	}
	list, way := strings.HasSuffix(p.section, "list"), bothWays
	if strings.HasPrefix(p.section, "*arcs") {
		way = oneWay
	}
	last := 1
	if list {
		last = row.width() - 1
	}
	for c := 1; c <= last; c++ {
		v, err := p.vertex(row, c)
		if err == nil {
			err = p.link(u, v, row.Line)
		}
		if err != nil {
			return err
		}
		p.direct(way)
	}
	// Drawing options such as "c Blue" may stand where the weight would.
	if weight := row.Cell(2); !list && weight != "" && weight[0] <= '9' {
		return p.edgeValue("weight", weight, row.Line)
	}
	return nil
}

func (p *pajekReader) startSection(row Row) error {
	p.section, p.cell = strings.ToLower(row.Cells[0]), 0
	switch p.section {
	case "*network":
		if p.n >= 0 {
			return errEnough
		}
		p.foreign = false
	case "*vertices":
		if p.foreign { // the length of a partition or vector
			return nil
		}
		if p.n >= 0 {
			return errEnough
		}
		var ok bool
		if p.n, ok = wholeNumber(row.Cell(1)); !ok {
			return errorAt(row.Line, "*Vertices must be followed by their number")
		}
		if first, _ := wholeNumber(row.Cell(2)); first < p.n {
			p.firstMode = first
		}
		return p.numberNodes("", 1, p.n, row.Line)
	case "*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix":
		if p.foreign = false; p.n < 0 {
			return errorAt(row.Line, "%s comes before *Vertices", row.Cells[0])
		}
	default:
		p.foreign = true
		if len(p.Notes) < mostExamples {
			p.note("Skipped the section %s on line %d.", quote(row.Cells[0]), row.Line)
		}
	}
	return nil
}

func (p *pajekReader) vertex(row Row, column int) (int32, error) {
	v, ok := wholeNumber(strings.TrimLeft(row.Cell(column), "0"))
	if !ok || v > p.n {
		return 0, errorAt(row.Line, "%s is not the number of a vertex, from 1 to %d", quote(row.Cell(column)), max(p.n, 0))
	}
	return int32(v - 1), nil
}

// readMatrixRow reads cells in order, since a long row may be folded over several lines.
func (p *pajekReader) readMatrixRow(row Row) error {
	rows, columns, way := p.n, p.n, oneWay
	if p.firstMode > 0 {
		rows, columns, way = p.firstMode, p.n-p.firstMode, bothWays
	}
	for _, cell := range row.Cells {
		w, ok := plainNumber(cell)
		if !ok || p.cell >= rows*columns {
			return errorAt(row.Line, "%s is no entry of a matrix of %d by %d", quote(cell), rows, columns)
		}
		if err := p.entry(int32(p.cell/columns), int32(p.firstMode+p.cell%columns), w, row.Line); err != nil {
			return err
		}
		if p.cell++; w != 0 {
			p.direct(way)
		}
	}
	return nil
}
