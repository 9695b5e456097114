package graphio

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"
)

// MaxColumns is the number of cells past which a row is refused.
const MaxColumns = 1 << 20

// spaces as a separator stands for any run of spaces and tabs.
const spaces = ' '

// A Row is one row of a table.
type Row struct {
	Line  int    // where it starts in the file, from 1
	Name  string // its cell in R's or pandas' index column, if there is one
	Cells []string
}

// Cell returns the text in a column, or "" if the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// filled returns the number of cells that hold something.
func (r Row) filled() (n int) {
	for _, cell := range r.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// A rowSource calls visit on each row that holds anything, until visit fails. The
// cells are valid during the call. It can be run any number of times.
type rowSource func(visit func(Row) error) error

// errEnough ends a visit of rows early.
var errEnough = errors.New("enough rows")

// A lineError is a fault at a known line of a file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }

func (e *lineError) Unwrap() error { return e.err }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Errorf(format, args...)}
}

// inFile puts the file's name before an error.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*lineError](err); ok {
		return fmt.Errorf("%s, %w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// A dialect says how text falls into rows and cells. Unlike encoding/csv, it splits
// on runs of spaces too and allocates nothing per row.
type dialect struct {
	separator byte
	hashNames bool // "#word" may start a row, as a name
}

// rows returns the rows of text, without its comments and empty rows.
func (d dialect) rows(text string) rowSource {
	return func(visit func(Row) error) error {
		return d.scanner(text).visitRows(len(text), visit)
	}
}

func (d dialect) scanner(text string) *scanner { return &scanner{dialect: d, text: text, line: 1} }

type scanner struct {
	dialect
	text     string
	at, line int
	cells    []string
}

// visitRows visits the rows that start before an offset.
func (s *scanner) visitRows(end int, visit func(Row) error) error {
	for s.at < end {
		line := s.line
		if err := s.scanRow(); err != nil {
			return &lineError{line, err}
		}
		if len(s.cells) > 0 {
			if err := visit(Row{Line: line, Cells: s.cells}); err != nil {
				return err
			}
		}
	}
	return nil
}

// scanRow reads up to the start of the next row, and leaves out empty cells at the end.
func (s *scanner) scanRow() error {
	text, at, separator := s.text, s.at, s.separator
	cells, filled := s.cells[:0], 0
	other := separator
	if separator == spaces {
		other = '\t'
	}
	separators, others := uint64(separator)*eachByte, uint64(other)*eachByte
	zeros := separators&0xff00ff00ff00ff00 | 0x0030003000300030 // most of a matrix: 0,0,0,0,
	for {
		for at+8 <= len(text) && wordAt(text, at) == zeros && len(cells)+4 < MaxColumns {
			cells, at = append(cells, "0", "0", "0", "0"), at+8
			filled = len(cells)
		}
		for at < len(text) && (text[at] == ' ' || text[at] == '\t' && separator != '\t') {
			at++
		}
		if at == len(text) || text[at] == '\n' {
			break
		}
		start, first := at, text[at]
		cell, found := "", false
		if first < '0' || first == '`' || first >= '{' {
			var err error
			if cell, at, found, err = s.scanUnusual(at, len(cells)); err != nil {
				return err
			}
		}
		if !found {
			for ; at+8 <= len(text); at += 8 {
				word := wordAt(text, at)
				if ends := zeroBytes(word^separators) | zeroBytes(word^others) | zeroBytes(word^'\n'*eachByte); ends != 0 {
					at += bits.TrailingZeros64(ends) / 8
					break
				}
			}
			for at < len(text) && text[at] != separator && text[at] != other && text[at] != '\n' {
				at++
			}
			if cell = text[start:at]; at > start && (first >= 0x80 || text[at-1]-'!' >= 0x80-'!') {
				cell = strings.TrimSpace(cell)
			}
		}
		if first == '\'' || first == '"' {
			cell = rearm(cell)
		}
		if cells = append(cells, cell); cell != "" {
			filled = len(cells)
		}
		if len(cells) > MaxColumns {
			return fmt.Errorf("the row has more than %d cells, the most that can be read", MaxColumns)
		}
		if at < len(text) && text[at] == separator {
			at++
		}
	}
	s.at, s.cells = at+1, cells[:filled]
	s.line++
	return nil
}

// scanUnusual reads a quoted cell, a comment or networkx's {...}, if one starts here.
func (s *scanner) scanUnusual(at, column int) (cell string, end int, found bool, err error) {
	rest := s.text[at:]
	switch {
	case rest[0] == '"':
		if cell, end, found, err = s.scanQuoted(at, false); !found && strings.Contains(firstLine(rest[:min(len(rest), 1000)]), `\"`) {
			return s.scanQuoted(at, true)
		}
		return cell, end, found, err
	case column == 0 && s.isComment(rest), s.separator == spaces && strings.HasPrefix(rest, "# "):
		return "", at + len(firstLine(rest)), true, nil
	case column > 0 && (strings.HasPrefix(rest, "{'") || strings.HasPrefix(rest, "{}") || s.separator == spaces && rest[0] == '{' && column > 1):
		return strings.TrimSpace(firstLine(rest)), at + len(firstLine(rest)), true, nil
	}
	return "", at, false, nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// isComment reports whether the line that starts the text is a remark, a code fence or
// the rule under a Markdown header.
func (d dialect) isComment(text string) bool {
	switch text[0] {
	case '#', '%':
		for _, failure := range []string{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"} {
			if strings.HasPrefix(text, failure) {
				return false // a spreadsheet's failed formula, in a row of data
			}
		}
		line := firstLine(text)
		if !d.hashNames || len(line) < 2 || strings.ContainsAny(line[1:2], " \t#%") {
			return true
		}
		if d.separator == spaces {
			words := strings.Fields(line)
			return len(words) < 2 || words[1][0] != line[0]
		}
		return strings.IndexByte(line, d.separator) < 0
	case '|':
		return strings.Trim(firstLine(text), "|-: ") == ""
	}
	return strings.HasPrefix(text, "// ") || strings.HasPrefix(text, "```")
}

// scanQuoted reads a cell in quotes, in which a quote is doubled or, as R writes it,
// follows a backslash. A cell that goes on after its closing quote is not a quoted one.
func (s *scanner) scanQuoted(start int, backslash bool) (cell string, end int, found bool, err error) {
	text := s.text
	var unescaped []byte
	from := start + 1
	for at := from; ; {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return "", 0, false, errors.New("a quote is opened and never closed")
		}
		at += next + 1
		end, closes := s.cellEnd(at)
		switch {
		case backslash && text[at-2] == '\\':
			unescaped = append(append(unescaped, text[from:at-2]...), '"')
		case at < len(text) && text[at] == '"':
			unescaped = append(unescaped, text[from:at]...)
			at++
		case !closes:
			return "", start, false, nil
		default:
			if cell = text[from : at-1]; unescaped != nil {
				cell = string(unescaped) + cell
			}
			s.line += strings.Count(cell, "\n")
			return cell, end, true, nil
		}
		from = at
	}
}

// cellEnd skips padding, and reports whether a cell ends there.
func (s *scanner) cellEnd(from int) (at int, ends bool) {
	for at = from; at < len(s.text); at++ {
		switch c := s.text[at]; {
		case c == s.separator || c == '\n' || c == '\t' && s.separator == spaces:
			return at, true
		case c != ' ' && c != '\t':
			return at, false
		}
	}
	return at, true
}

// rearm drops the apostrophe that keeps a spreadsheet from running a cell as a formula.
func rearm(cell string) string {
	if isDefused(cell) {
		return cell[1:]
	}
	return cell
}

func isDefused(cell string) bool {
	if !strings.HasPrefix(cell, "'") {
		return false
	}
	rest := strings.TrimLeft(strings.TrimLeft(cell, "'"), " ")
	return rest != "" && strings.ContainsAny(rest[:1], "=+-@\t\r\n")
}
