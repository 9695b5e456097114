package graphio

// readBody reads all the rows of edges. The largest files are pairs of whole numbers, so
// such a line is read straight from the text, and any other as a row of cells.
func (r *edgeReader) readBody() error {
	t := r.table
	r.expectLines(t.text)
	if t.text == "" || r.width != 2 || r.from != 0 || r.to != 1 || r.twoMode || r.weight >= 0 {
		return t.body(r.readRow)
	}
	s := scanner{dialect: t.dialect, text: t.text, line: 1}
	for s.at < len(s.text) {
		line := s.line
		if line >= t.firstLine {
			if u, v, ok := r.scanPair(&s); ok {
				if err := r.link(u, v, line); err != nil {
					return err
				}
				continue
			}
		}
		if err := s.scanRow(); err != nil {
			return &lineError{line, err}
		}
		if len(s.cells) > 0 && line >= t.firstLine {
			if err := r.readRow(Row{Line: line, Cells: s.cells}); err != nil {
				return err
			}
		}
	}
	return nil
}

// scanPair reads a line of two small whole numbers with one separator between them. It
// leaves any other line alone.
func (r *edgeReader) scanPair(s *scanner) (u, v int32, ok bool) {
	text, at := s.text, s.at
	var starts, ends, values [2]int
	for i := range 2 {
		start, n := at, 0
		for ; at < len(text) && text[at]-'0' <= 9; at++ {
			n = 10*n + int(text[at]-'0')
		}
		if digits := at - start; digits == 0 || digits > 9 || digits > 1 && text[start] == '0' || at == len(text) {
			return 0, 0, false
		}
		if c := text[at]; i == 0 && c != s.separator && (c != '\t' || s.separator != spaces) || i == 1 && c != '\n' {
			return 0, 0, false
		}
		starts[i], ends[i], values[i] = start, at, n
		at++
	}
	var nodes [2]int32
	for i, n := range values {
		if small := r.nodes.small; n < len(small) && small[n] != 0 {
			nodes[i] = small[n] - 1
		} else {
			nodes[i] = r.nodes.add(text[starts[i]:ends[i]])
		}
	}
	s.at, s.line = at, s.line+1
	return nodes[0], nodes[1], true
}
