package graphio

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// endNames are the bare names of an edge's two ends, the surest first.
var endNames = [][2]string{
	{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"},
	{"source", "destination"}, {"source", "dest"}, {"origin", "destination"}, {"origin", "dest"},
	{"sender", "receiver"}, {"sender", "recipient"}, {"ego", "alter"}, {"citing", "cited"}, {"parent", "child"},
	{"node1", "node2"}, {"vertex1", "vertex2"}, {"id1", "id2"}, {"nodea", "nodeb"},
	{"quelle", "ziel"}, {"von", "nach"}, {"source", "cible"}, {"origen", "destino"},
	{"startid", "endid"}, {"i", "j"}, {"u", "v"},
}

// asideNames are the bare names of columns that hold neither an end nor a weight.
var asideNames = []string{
	"t", "time", "timestamp", "date", "datetime", "year", "month", "day", "start", "end", "wave", "when",
	"id", "edge", "edgeid", "key", "type", "kind", "label", "layer", "directed", "direction",
}

// kindNames are bare names that give a header away, though they do not say which end is which.
var kindNames = []string{"name", "node", "user", "person", "friend", "follower", "neighbor", "neighbour", "author", "actor", "item"}

func (b *builder) tableOptions() TableOptions {
	o := b.opt
	names := slices.Concat(weightNames, []string{"t", "time", "timestamp", "type", "id", "label", "fromnodeid", "tonodeid"}, kindNames)
	for _, pair := range endNames {
		names = append(names, pair[:]...)
	}
	for _, name := range []string{o.FromColumn, o.ToColumn, o.WeightColumn} {
		if name != "" && !isNumber(name) {
			names = append(names, name)
		}
	}
	return TableOptions{Names: names, Header: o.Header, Separator: o.Separator, Decimal: o.Decimal, Sheet: o.Sheet}
}

// edgeColumns says where a table keeps the parts of an edge; -1 stands for nowhere.
type edgeColumns struct {
	from, to, weight int
	direction        int
	values           int // networkx's {'weight': 2}
	width            int
}

// namedEnds returns the columns that the header names as an edge's ends, or -1 twice.
func (t *Table) namedEnds() (from, to int) {
	if len(t.Header) > MaxAttributes {
		return -1, -1
	}
	for _, pair := range endNames {
		if from, to = t.Column(pair[0]), t.Column(pair[1]); from >= 0 && to >= 0 {
			return from, to
		}
	}
	// "Source Node ID" goes with "Target Node ID", and "user_from" with "user_to".
	for _, pair := range endNames {
		for from, name := range t.Header {
			if name := bare(name); len(pair[0]) > 2 && strings.Contains(name, pair[0]) {
				if to = t.Column(strings.Replace(name, pair[0], pair[1], 1)); to >= 0 {
					return from, to
				}
			}
		}
	}
	return -1, -1
}

// chosenColumn finds the column that an option names or numbers.
func (t *Table) chosenColumn(field, choice string, width int) (int, error) {
	choice = strings.TrimSpace(choice)
	if n, ok := wholeNumber(choice); ok && n >= 1 && n <= width {
		return n - 1, nil
	}
	if c := slices.Index(t.Header, choice); c >= 0 {
		return c, nil
	}
	if c := t.Column(choice); c >= 0 {
		return c, nil
	}
	names := ""
	if t.Header != nil {
		names = " (" + shorten(strings.Join(t.Header, ", ")) + ")"
	}
	return -1, fmt.Errorf("%s is %s, but the table has %s%s", field, quote(choice), count(width, "column"), names)
}

// overlap returns the Jaccard similarity of two columns' values. The ends of edges share many.
func overlap(rows []Row, a, b int) float64 {
	inA, inB := valuesOf(rows, a), valuesOf(rows, b)
	both := 0
	for value := range inA {
		if inB[value] {
			both++
		}
	}
	return float64(both) / float64(max(1, len(inA)+len(inB)-both))
}

// findColumns decides what each column of an edge table is.
func (b *builder) findColumns(t *Table, contacts bool) (c edgeColumns, err error) {
	c = edgeColumns{weight: -1, direction: -1, values: -1, width: t.namedWidth()}
	if t.Header == nil && c.width <= 2 {
		// Lone nodes, or edges without a weight, may outnumber the full rows.
		for _, row := range t.head {
			if row.width() == 2 || row.width() == 3 && (isNumber(row.Cells[2]) || row.Cells[2][0] == '{') {
				c.width = max(c.width, row.width())
			}
		}
	}
	if c.from, c.to, err = b.findEnds(t, c.width, contacts); err != nil {
		return c, err
	}
	b.Chosen.FromColumn, b.Chosen.ToColumn = strconv.Itoa(c.from+1), strconv.Itoa(c.to+1)
	var others []int
	for i := range min(c.width, MaxAttributes) {
		switch name := bare((Row{Cells: t.Header}).Cell(i)); {
		case i == c.from || i == c.to || i == 0 && t.hasIndex():
		case holdsDirections(t.head, i, name):
			c.direction = i
		case len(t.head) > 0 && strings.HasPrefix(t.head[0].Cell(i), "{"):
			c.values = i
		case name != "" || distinctValues(t.head, i) > 0:
			others = append(others, i)
		}
	}
	switch {
	case !b.wantsWeights() || c.values >= 0:
	case b.opt.WeightColumn != "":
		c.weight, err = t.chosenColumn("weightColumn", b.opt.WeightColumn, c.width)
	case t.Header != nil:
		c.weight = b.namedWeight(t, others)
	case !contacts:
		c.weight = b.unnamedWeight(t, others)
	}
	if c.weight >= 0 {
		b.Chosen.WeightColumn = strconv.Itoa(c.weight + 1)
	}
	return c, err
}

func holdsDirections(rows []Row, column int, name string) bool {
	values := valuesOf(rows, column)
	for value := range values {
		if directionOf(value) == unstated || len(value) < len("mutual") && name != "directed" {
			return false
		}
	}
	return len(values) > 0
}

func (b *builder) findEnds(t *Table, width int, contacts bool) (from, to int, err error) {
	from, to = t.namedEnds()
	if b.opt.FromColumn == "" && b.opt.ToColumn == "" {
		switch {
		case from >= 0:
			return from, to, nil
		case contacts && width >= 3:
			return 1, 2, nil
		case contacts:
			return 0, 0, errors.New("a list of contacts needs three columns: a time and two nodes")
		}
		b.endsGuessed = true
		return b.guessEnds(t, width)
	}
	if from < 0 {
		if from, to = 0, 1; contacts || t.hasIndex() {
			from, to = 1, 2
		}
	}
	usualFrom, usualTo := from, to
	if b.opt.FromColumn != "" {
		if from, err = t.chosenColumn("fromColumn", b.opt.FromColumn, width); err != nil {
			return 0, 0, err
		}
	}
	if b.opt.ToColumn != "" {
		if to, err = t.chosenColumn("toColumn", b.opt.ToColumn, width); err != nil {
			return 0, 0, err
		}
	}
	switch {
	case from != to:
	case b.opt.ToColumn == "":
		to = usualFrom
	case b.opt.FromColumn == "":
		from = usualTo
	default:
		err = errors.New("fromColumn and toColumn are the same column")
	}
	return from, to, err
}

// guessEnds picks the ends where the header does not name them: the first two columns that
// may hold nodes, unless their values show that another two belong together.
func (b *builder) guessEnds(t *Table, width int) (from, to int, err error) {
	var filled, free []int
	for c := range min(width, 20) {
		name := bare((Row{Cells: t.Header}).Cell(c))
		if c == 0 && t.hasIndex() && width > 2 || name == "" && distinctValues(t.head, c) == 0 {
			continue
		}
		if filled = append(filled, c); !slices.Contains(asideNames, name) && !slices.Contains(weightNames, name) {
			free = append(free, c)
		}
	}
	if len(filled) == 1 && strings.ContainsAny(t.head[0].Cell(filled[0]), ",;\t") && b.opt.Separator == "" {
		return 0, 0, errorAt(t.head[0].Line, "the whole row is one cell, %s; split it into columns, or remove the quotes around it", quote(t.head[0].Cell(filled[0])))
	}
	if len(filled) < 2 {
		return 0, 0, fmt.Errorf("an edge needs two columns, and only one was found with the separator %q", separatorWord(t.separator))
	}
	if len(free) < 2 {
		free = slices.DeleteFunc(filled, func(c int) bool { return c == t.Column(weightNames[:3]...) })
	}
	if len(free) < 2 {
		return 0, 0, fmt.Errorf("an edge needs two columns of nodes, and the header has only %s", shorten(strings.Join(t.Header, ", ")))
	}
	from, to = free[0], free[1]
	if arrow := t.arrow(); arrow != unstated {
		b.stated = arrow
		return 0, 2, nil
	}
	shared, moved := overlap(t.head, from, to), false
	if shared == 0 {
		texts := slices.DeleteFunc(slices.Clone(free), func(c int) bool { return mostlyNumbers(t.head, c) })
		for i, first := range texts {
			for _, second := range texts[i+1:] {
				if s := overlap(t.head, first, second); s > shared {
					from, to, shared, moved = first, second, s, true
				}
			}
		}
	}
	pairs := width == 2 && t.Column("id") < 0 && !mostlyNumbers(t.head, to) // such as name, friend
	if id := t.Column(idNames...); id >= 0 && !pairs && id <= from && len(t.head) > 1 && distinctValues(t.head, id) == len(t.head) {
		// One row per node makes edges only if another column names nodes too.
		names := Row{Cells: t.Header}
		if first, second := names.Cell(from), names.Cell(to); shared == 0 || from != id && mostlyNumbers(t.head, from) && !sameStem(first, second) {
			return 0, 0, errNodeTable
		}
	}
	switch unused := len(free) > 2 && !mostlyNumbers(t.head, free[2]); {
	case moved || unused && shared == 0 || t.Header != nil && len(free) > 2 && shared == 0:
		b.doubt("Edges were taken to run from %s to %s. If that is wrong, set fromColumn and toColumn.", t.describe(from), t.describe(to))
	case t.Header != nil:
		b.note("Edges run from %s to %s.", t.describe(from), t.describe(to))
	}
	return from, to, nil
}

// arrow returns the direction of rows typed as "a -> b" or "a -- b".
func (t *Table) arrow() direction {
	if len(t.head) == 0 || t.head[0].width() < 3 || distinctValues(t.head, 1) != 1 {
		return unstated
	}
	switch t.head[0].Cells[1] {
	case "->", "-->", "=>", ">", "→":
		return oneWay
	case "-", "--", "<->", "–", "—", "↔":
		return bothWays
	}
	return unstated
}

// namedWeight picks the weights among the other columns of a table with a header.
func (b *builder) namedWeight(t *Table, others []int) int {
	name := func(c int) string { return bare((Row{Cells: t.Header}).Cell(c)) }
	numeric := slices.DeleteFunc(slices.Clone(others), func(c int) bool {
		return !mostlyNumbers(t.head, c) || slices.Contains(asideNames, name(c))
	})
	for rank, wanted := range weightNames {
		for _, c := range others {
			if name(c) == wanted && (slices.Contains(numeric, c) || rank == 0 && distinctValues(t.head, c) > 0) {
				if rank > 0 {
					b.note("The weights are %s.", t.describe(c))
				}
				return c
			}
		}
	}
	for _, c := range numeric {
		if strings.Contains(name(c), "weight") || strings.Contains(name(c), "probab") {
			b.note("The weights are %s.", t.describe(c))
			return c
		}
	}
	if len(others) == 1 && len(numeric) == 1 && !holdsClockTimes(t.head, others[0]) {
		b.doubt("The weights were taken to be %s. If that is wrong, set weightColumn to none.", t.describe(others[0]))
		return others[0]
	}
	for _, c := range numeric {
		b.edgeNames = append(b.edgeNames, (Row{Cells: t.Header}).Cell(c))
	}
	return -1
}

// unnamedWeight picks the column after the ends, if it holds numbers that are no times.
func (b *builder) unnamedWeight(t *Table, others []int) int {
	if len(others) == 0 {
		return -1
	}
	switch c := others[0]; {
	case t.says("unweighted") && distinctValues(t.head, c) == 1:
	case !mostlyNumbers(t.head, c):
		b.note("Skipped %s, which does not hold numbers.", t.describe(c))
	case holdsClockTimes(t.head, c):
		b.note("Skipped %s, which seems to hold times. To use it as weights, set weightColumn to %d.", t.describe(c), c+1)
	default:
		b.note("The weights are %s.", t.describe(c))
		return c
	}
	return -1
}

// holdsClockTimes recognises seconds or milliseconds since 1970, from 1990 to 2040.
func holdsClockTimes(rows []Row, column int) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r Row) bool {
		x, _ := plainNumber(r.Cell(column))
		if x > 1e11 {
			x /= 1000
		}
		return x < 6.3e8 || x > 2.2e9
	})
}
