package structure

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graphio"
)

// Limits on what a graph is learned from.
const (
	MaxVariables = 2000
	MaxStates    = 32
	// MaxPairSamples limits the variables squared times the samples.
	MaxPairSamples = 2e10
)

// Samples are independent observations of discrete variables.
type Samples struct {
	Names   []string
	Columns [][]byte // each variable's state in each sample, from 0
}

// Count returns the number of samples.
func (s Samples) Count() int { return len(s.Columns[0]) }

// CheckSamples refuses a size past the limits.
func CheckSamples(variables, samples int) error {
	n, k := float64(variables), float64(samples)
	if variables > MaxVariables || n*n*k > MaxPairSamples || n*k > graphio.MaxCells {
		return fmt.Errorf("%d samples of %d variables are too many: the limits are %d variables, %d values, and %.0g for the variables squared times the samples",
			samples, variables, MaxVariables, graphio.MaxCells, MaxPairSamples)
	}
	return nil
}

// ReadSamples reads a table with a column for each variable and a row for each sample. States
// are numbers or words, in any letter case. Rows with a missing value are left out.
func ReadSamples(file graphio.File, header *bool) (s Samples, notes []string, err error) {
	t, err := graphio.ReadTable(file, graphio.TableOptions{Header: header})
	if err == nil {
		err = CheckSamples(t.Width(), len(t.Rows))
	}
	if err != nil {
		return s, nil, err
	}
	names, rows, notes := t.Header, t.Rows, t.Notes
	if names == nil && header == nil && namesFirst(t) {
		names, rows = rows[0].Cells, rows[1:]
	}
	var filled []int // the columns that hold anything
	for v := range t.Width() {
		if slices.ContainsFunc(rows, func(r graphio.Row) bool { return !unobserved(r.Cells[v]) }) {
			filled = append(filled, v)
		} else {
			notes = append(notes, fmt.Sprintf("Column %d has no values, and was left out.", v+1))
		}
	}
	complete := slices.DeleteFunc(slices.Clone(rows), func(r graphio.Row) bool {
		return slices.ContainsFunc(filled, func(v int) bool { return unobserved(r.Cells[v]) })
	})
	if len(complete) < 2 {
		return s, nil, t.Errorf(t.Rows[0], "fewer than two rows have a value for every variable")
	}
	if len(complete) < len(rows) {
		notes = append(notes, fmt.Sprintf("Rows with a missing value (%d of %d) were left out.", len(rows)-len(complete), len(rows)))
	}
	for _, v := range filled {
		name := strconv.Itoa(v)
		if v < len(names) && names[v] != "" {
			name = names[v]
		}
		if slices.Contains(s.Names, name) {
			return s, nil, fmt.Errorf("%s: two columns are called %q", file.Name, name)
		}
		column, tooMany := readColumn(t, complete, v)
		if tooMany != nil && v == 0 && labelsRows(complete) {
			notes = append(notes, fmt.Sprintf("The column %q was taken to name the samples.", name))
			continue
		}
		if tooMany != nil {
			return s, nil, t.Errorf(*tooMany, "the column %q has more than %d different values; variables must be discrete", name, MaxStates)
		}
		if row := strayWord(t, complete, column, v); row != nil {
			return s, nil, t.Errorf(*row, "%q is the only value of the column %q that is no number; correct it or leave it empty", row.Cells[v], name)
		}
		s.Names, s.Columns = append(s.Names, name), append(s.Columns, column)
	}
	if len(s.Columns) == 0 {
		return s, nil, t.Errorf(rows[0], "there is no variable; give each one a column")
	}
	return s, notes, nil
}

// unobserved takes "none" and "-" for states, as in none/mild/severe and +/-.
func unobserved(cell string) bool {
	return cell != "-" && !strings.EqualFold(cell, "none") && (cell == "?" || graphio.IsMissing(cell))
}

// namesFirst reports whether most cells of the first row never occur again in their columns,
// although the columns repeat their other values.
func namesFirst(t *graphio.Table) bool {
	unique := 0
	for v, cell := range t.Rows[0].Cells {
		if !slices.ContainsFunc(t.Rows[1:], func(r graphio.Row) bool { return strings.EqualFold(r.Cells[v], cell) }) {
			unique++
		}
	}
	return len(t.Rows) > 4 && unique > 0 && 3*unique >= t.Width() && len(slices.Compact(slices.Sorted(slices.Values(t.Rows[0].Cells)))) == t.Width()
}

func labelsRows(rows []graphio.Row) bool {
	seen := map[string]bool{}
	for _, r := range rows {
		seen[r.Cells[0]] = true
	}
	return len(seen) == len(rows)
}

// readColumn numbers a column's states, or returns the row that brings one too many.
func readColumn(t *graphio.Table, rows []graphio.Row, v int) ([]byte, *graphio.Row) {
	column, spellings := make([]byte, len(rows)), map[string]byte{}
	var states []string
	for i, row := range rows {
		state, seen := spellings[row.Cells[v]]
		if !seen {
			meaning := strings.ToLower(row.Cells[v])
			if x, err := t.Number(row, v); err == nil && math.Abs(x) < 1e15 {
				meaning = strconv.FormatFloat(x, 'g', -1, 64)
			}
			if !slices.Contains(states, meaning) {
				if states = append(states, meaning); len(states) > MaxStates {
					return nil, &row
				}
			}
			state = byte(slices.Index(states, meaning))
			spellings[row.Cells[v]] = state
		}
		column[i] = state
	}
	return column, nil
}

// strayWord returns the one row with a word in a column of numbers, such as a unit or a slip
// of the hand, which would otherwise become a state of its own.
func strayWord(t *graphio.Table, rows []graphio.Row, column []byte, v int) (stray *graphio.Row) {
	var number [MaxStates]bool
	for i, state := range column {
		if number[state] {
			continue
		}
		if _, err := t.Number(rows[i], v); err == nil {
			number[state] = true
		} else if stray != nil {
			return nil
		} else {
			stray = &rows[i]
		}
	}
	return stray
}
