package cascades

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graphio"
)

// Options settle what a file leaves open. A request can embed them.
type Options struct {
	Dates string `json:"dates" options:"dmy,mdy" help:"how to read a date such as 01/02/2024 (default: as the other dates show)"`
}

// Read reads cascades from any of:
//
//   - a table with the columns cascade, node and time, where times are numbers or dates;
//   - SNAP's NetInf format: lines "id,name", an empty line, then "id,time,id,time,…" per cascade;
//   - SNAP's InfoPath format, in which those lines start with "cascade;".
//
// The set holds at least one cascade. An error names the file, and the line if there is one.
func Read(file graphio.File, opt Options) (*Set, error) {
	// What is not text may be a workbook; if it is not, reading it as a table says why.
	if text, err := graphio.Text(file); err == nil {
		if snap, ok := openSNAP(text); ok {
			set, err := snap.cascades()
			return set, inFile(file, err)
		}
	}
	return readTable(file, opt)
}

func inFile(file graphio.File, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", cmp.Or(file.Name, "the file"), err)
}

var (
	cascadeColumn = []string{"cascade", "cascade id", "outbreak", "outbreak id", "contagion", "meme", "story", "topic", "hashtag", "item", "scenario", "event", "run"}
	nodeColumn    = []string{"node", "node id", "user", "user id", "person", "site", "host", "vertex", "name", "id"}
	timeColumn    = []string{"time", "timestamp", "date", "datetime", "infection time", "onset", "day", "when", "t"}
)

func readTable(file graphio.File, opt Options) (*Set, error) {
	t, err := graphio.ReadTable(file, graphio.TableOptions{Names: slices.Concat(cascadeColumn, nodeColumn, timeColumn)})
	if err != nil {
		return nil, err
	}
	if t.Header == nil && t.Width() > 3 {
		return nil, inFile(file, fmt.Errorf("it has %d columns and no header; name the columns cascade, node and time or, for SNAP's format, list the nodes first as id,name", t.Width()))
	}
	columns, err := t.Columns(cascadeColumn, nodeColumn, timeColumn)
	if err != nil {
		return nil, err
	}
	times, dated, err := readTimes(t, columns[2], opt)
	if err != nil {
		return nil, err
	}

	r, number := newReading(), map[string]int{}
	var names []string
	var lists [][]Infection
	untimed, firstUntimed := 0, 0
	for i, row := range t.Rows {
		name, err := t.Text(row, columns[0])
		if err != nil {
			return nil, err
		}
		id, err := t.Text(row, columns[1])
		if err != nil {
			return nil, err
		}
		v := r.node(id)
		if math.IsNaN(times[i]) {
			untimed, firstUntimed = untimed+1, cmp.Or(firstUntimed, row.Line)
			continue
		}
		c, ok := number[name]
		if !ok {
			c = len(names)
			number[name], names, lists = c, append(names, name), append(lists, nil)
		}
		lists[c] = append(lists[c], Infection{v, times[i]})
	}
	for c, name := range names {
		if err := r.add(name, lists[c]); err != nil {
			return nil, inFile(file, err)
		}
	}
	if r.Dated, r.Notes = dated, t.Notes; dated {
		r.Notes = append(r.Notes, "The times are dates, so delays are in days.")
	}
	if untimed > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("A row with no time counts as not infected (rows: %d, the first on line %d).", untimed, firstUntimed))
	}
	set, err := r.finish()
	return set, inFile(file, err)
}
