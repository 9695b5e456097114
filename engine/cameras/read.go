package cameras

import (
	"fmt"
	"slices"

	"cascadelab/engine/graphio"
)

var wallColumns = [][]string{
	{"x1", "from x", "start x", "x start"}, {"y1", "from y", "start y", "y start"},
	{"x2", "to x", "end x", "x end"}, {"y2", "to y", "end y", "y end"},
}

// ReadWalls reads a table with one wall to a row, in the columns x1, y1, x2 and y2.
func ReadWalls(file graphio.File, opt graphio.TableOptions) (walls []Wall, notes []string, err error) {
	opt.Names = slices.Concat(wallColumns...)
	t, err := graphio.ReadTable(file, opt)
	if err != nil {
		return nil, nil, err
	}
	// Taking unnamed columns in order would misread a header such as x0, y0, x1, y1.
	wanted := wallColumns
	if t.Column("x0") >= 0 {
		wanted = [][]string{{"x0"}, {"y0"}, {"x1"}, {"y1"}}
	}
	columns, err := t.Columns(wanted...)
	if err != nil {
		return nil, nil, err
	}
	if len(t.Rows) > MaxWalls {
		return nil, nil, fmt.Errorf("%s has %d walls; the most is %d", t.Name, len(t.Rows), MaxWalls)
	}
	walls = make([]Wall, len(t.Rows))
	for i, row := range t.Rows {
		for j, column := range columns {
			if walls[i][j], err = t.Number(row, column); err != nil {
				return nil, nil, err
			}
		}
	}
	return walls, t.Notes, nil
}
