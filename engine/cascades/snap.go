package cascades

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A snapFile is a file of SNAP's NetInf or InfoPath, read as far as its list of nodes.
type snapFile struct {
	*reading
	lines     []string
	first     int // the index of the first line after the nodes
	separator string
}

// cellsOf splits a line, without the quotes, padding and empty last cells that a
// spreadsheet adds. A comment or an empty line has no cells.
func cellsOf(line, separator string) []string {
	if strings.HasPrefix(line, "#") {
		return nil
	}
	cells := strings.Split(line, separator)
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, " \t\"\u00a0")
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// openSNAP reads the list of nodes, and reports whether the text starts with one: lines
// of a new whole number and a name, up to an empty line that other lines follow.
func openSNAP(text string) (*snapFile, bool) {
	lines := strings.Split(text, "\n")
	for _, separator := range []string{",", "\t", ";"} {
		if f := (&snapFile{reading: newReading(), lines: lines, separator: separator}); f.readNodes() {
			return f, true
		}
	}
	return nil, false
}

func (f *snapFile) readNodes() bool {
	gap, plain := false, 0
	for ; f.first < len(f.lines); f.first++ {
		cells := cellsOf(f.lines[f.first], f.separator)
		if len(cells) == 0 {
			gap = len(f.IDs) > 0
			continue
		}
		_, err := strconv.Atoi(cells[0])
		_, known := f.index[cells[0]]
		if err != nil || known || gap && (len(cells) != 2 || isTime(cells[1]) && cells[1] != cells[0]) {
			break
		}
		if gap = false; len(cells) == 2 {
			plain++
		}
		f.node(cells[0])
		label := strings.Join(cells[1:], f.separator)
		if label == cells[0] {
			label = ""
		}
		f.Labels = append(f.Labels, label)
	}
	if !slices.ContainsFunc(f.Labels, func(label string) bool { return label != "" }) {
		f.Labels = nil
	}
	// A table has three cells in every row, and may have empty rows too.
	return 2*plain > len(f.IDs) && f.first < len(f.lines)
}

func parseTime(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return x, err == nil && math.Abs(x) <= maxTime
}

func isTime(text string) bool {
	_, ok := parseTime(text)
	return ok
}

// records visits the lines after the nodes, and puts the line's number before an error.
func (f *snapFile) records(visit func(cells []string) error) error {
	for i := f.first; i < len(f.lines); i++ {
		if cells := cellsOf(f.lines[i], f.separator); len(cells) > 0 {
			if err := visit(cells); err != nil {
				return fmt.Errorf("line %d: %w", i+1, err)
			}
		}
	}
	return nil
}

func (f *snapFile) declared(id string) (int32, error) {
	v, ok := f.index[id]
	if !ok {
		return 0, fmt.Errorf("node %.40q is not in the list of nodes at the top", id)
	}
	return v, nil
}

func (f *snapFile) cascades() (*Set, error) {
	var infections []Infection
	err := f.records(func(cells []string) error {
		name := strconv.Itoa(f.Count())
		if before, after, named := strings.Cut(cells[0], ";"); named {
			name, cells[0] = strings.TrimSpace(before), strings.TrimSpace(after)
		}
		if len(cells) == 1 && cells[0] == "" {
			return nil // InfoPath writes a cascade that infected nobody
		}
		infections = infections[:0]
		for pair := range slices.Chunk(cells, 2) {
			v, err := f.declared(pair[0])
			if err != nil {
				return err
			}
			if len(pair) == 1 {
				return fmt.Errorf("node %q has no time; a cascade is written as id,time,id,time", pair[0])
			}
			t, ok := parseTime(pair[1])
			if !ok {
				return fmt.Errorf("%.40q, the time of node %q, is not a number", pair[1], pair[0])
			}
			infections = append(infections, Infection{v, t})
		}
		return f.add(name, infections)
	})
	if err != nil {
		return nil, err
	}
	return f.finish()
}

func (f *snapFile) arcs() (arcs []Arc, err error) {
	err = f.records(func(cells []string) error {
		if len(cells) < 2 || len(cells) > 3 && len(cells)%2 == 1 {
			return errors.New("an edge is written as from,to or from,to,rate or from,to,time,rate,time,rate")
		}
		_, errFrom := f.declared(cells[0])
		_, errTo := f.declared(cells[1])
		arc := Arc{From: cells[0], To: cells[1]}
		for i := 2; i+1 < len(cells); i += 2 {
			t, okTime := parseTime(cells[i])
			rate, okRate := parseTime(cells[i+1])
			if !okTime || !okRate || i > 2 && t < arc.Times[len(arc.Times)-1] {
				return fmt.Errorf("%.40q and %.40q are not a later time and its rate", cells[i], cells[i+1])
			}
			arc.Times, arc.Rates = append(arc.Times, t), append(arc.Rates, rate)
		}
		arcs = append(arcs, arc)
		return cmp.Or(errFrom, errTo)
	})
	return arcs, err
}

// appendNodes writes the list of nodes and the empty line after it. Nodes are written by
// number, as SNAP needs, with their ids as names.
func (s *Set) appendNodes(out []byte) []byte {
	for v, id := range s.IDs {
		out = fmt.Appendf(out, "%d,%s\n", v, strings.Join(strings.FieldsFunc(id, func(r rune) bool { return r == ',' || r < ' ' }), " "))
	}
	return append(out, '\n')
}

// SNAP writes the set in NetInf's format, with times to six decimals.
func (s *Set) SNAP() []byte {
	out := s.appendNodes(nil)
	for c := range s.Count() {
		nodes, times := s.Of(c)
		for i, v := range nodes {
			out = append(strconv.AppendInt(out, int64(v), 10), ',')
			out = append(strconv.AppendFloat(out, times[i], 'f', 6, 64), ',')
		}
		out[len(out)-1] = '\n'
	}
	return out
}
