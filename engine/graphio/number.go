package graphio

import (
	"math"
	"strconv"
	"strings"
)

// wholeNumber reads digits with no sign and no needless zero, so that the number stands
// for the text and for no other.
func wholeNumber(text string) (n int, ok bool) {
	if len(text) == 0 || len(text) > 18 || text[0] == '0' && len(text) > 1 {
		return 0, false
	}
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + int(digit)
	}
	return n, true
}

// plainNumber reads a finite decimal number as programs write it.
func plainNumber(text string) (float64, bool) {
	if text == "" || text[0] > '9' {
		return 0, false
	}
	if x, ok := shortDecimal(text); ok {
		return x, true
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(x, 0) {
		return 0, false
	}
	for i := 1; i < len(text); i++ {
		if c := text[i]; c == '_' || c|0x20 == 'x' {
			return 0, false
		}
	}
	return x, true
}

// shortDecimal reads up to 15 digits with an optional point. They and the power of ten are
// exact, so their quotient is rounded correctly (Clinger 1990, "How to read floating point
// numbers accurately").
func shortDecimal(text string) (float64, bool) {
	if len(text) > 15 || text == "." {
		return 0, false
	}
	digits, scale, step := 0, 1, 1
	for i := range len(text) {
		if digit := text[i] - '0'; digit <= 9 {
			digits, scale = 10*digits+int(digit), scale*step
		} else if text[i] == '.' && step == 1 {
			step = 10
		} else {
			return 0, false
		}
	}
	return float64(digits) / float64(scale), true
}

// mayBeGrouped recognises "1.234", the only form that a program reads one way and a person may mean another.
func mayBeGrouped(cell string) bool {
	return len(cell) >= 5 && cell[len(cell)-4] == '.' && cell[0] != '0'
}

// localNumber reads a number as people write it, given its decimal mark: with groups of
// thousands, a typographic minus or a per cent sign.
func localNumber(text string, mark byte) (float64, bool) {
	if mark == '.' && strings.IndexByte(text, ',') < 0 {
		if x, ok := plainNumber(text); ok {
			return x, true
		}
	}
	text, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	text = strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	if text == "" || text[0] > '9' || text[0] == ',' {
		return 0, false
	}
	whole, fraction, _ := strings.Cut(text, string(mark))
	grouped := strings.Map(func(r rune) rune {
		if strings.ContainsRune(".,'’ \u00a0\u202f", r) {
			return ' '
		}
		return r
	}, whole)
	groups := strings.Split(grouped, " ")
	for _, group := range groups[1:] {
		if lead, ok := wholeNumber(strings.TrimLeft(groups[0], "+-")); !ok || lead == 0 || lead > 999 || len(group) != 3 {
			return 0, false
		}
	}
	if text = strings.Join(groups, ""); fraction != "" {
		text += "." + fraction
	}
	x, ok := plainNumber(text)
	if percent {
		x /= 100
	}
	return x, ok
}

// readings returns what text means with a decimal point and with a decimal comma.
// NaN stands for nothing.
func readings(text string) (point, comma float64) {
	point, comma = math.NaN(), math.NaN()
	if x, ok := localNumber(text, '.'); ok {
		point = x
	}
	if x, ok := localNumber(text, ','); ok && !strings.HasSuffix(text, ",") {
		comma = x
	}
	return point, comma
}

// isNumber reports whether text is a number in some notation.
func isNumber(text string) bool {
	if _, ok := plainNumber(text); ok {
		return true
	}
	point, comma := readings(text)
	return !math.IsNaN(point) || !math.IsNaN(comma)
}

// IsMissing reports whether a cell is empty, or holds what R, pandas, databases and
// spreadsheets write for no value.
func IsMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-":
		return true
	}
	return false
}

// Number returns a cell as a finite number. It takes a decimal point or comma, groups of
// thousands and a per cent sign. What "1,234" means is settled by the rest of its column,
// and is an error if nothing there tells. An error names the file, line and column.
func (t *Table) Number(row Row, column int) (float64, error) {
	x, err := t.number(row, column)
	return x, inFile(t.Name, err)
}

func (t *Table) number(row Row, column int) (float64, error) {
	cell := row.Cell(column)
	if x, ok := plainNumber(cell); ok && (!mayBeGrouped(cell) || t.decimalMark(column) != ',') {
		return x, nil
	}
	point, comma := readings(cell)
	switch {
	case cell == "":
		return 0, errorAt(row.Line, "%s is empty, and a number is needed", t.describe(column))
	case math.IsNaN(point) && math.IsNaN(comma):
		return 0, errorAt(row.Line, "%s in %s is not a number", quote(cell), t.describe(column))
	case math.IsNaN(point):
		return comma, nil
	case math.IsNaN(comma), point == comma, t.decimalMark(column) == '.':
		return point, nil
	case t.decimalMark(column) == ',', t.separator == ';':
		return comma, nil
	}
	return 0, errorAt(row.Line, "%s in %s may mean %v or %v; write it with a decimal point and no thousands mark", quote(cell), t.describe(column), point, comma)
}

// decimalMark returns the mark of the first number in a column that can be read in only
// one way, or 0 if there is none.
func (t *Table) decimalMark(column int) byte {
	if t.decimal != 0 {
		return t.decimal
	}
	mark, known := t.marks[column]
	if known {
		return mark
	}
	_ = t.body(func(row Row) error { // faults are met by whoever reads the rows
		if !strings.ContainsAny(row.Cell(column), ".,") {
			return nil
		}
		switch point, comma := readings(row.Cell(column)); {
		case math.IsNaN(point) == math.IsNaN(comma):
			return nil
		case math.IsNaN(comma):
			mark = '.'
		default:
			mark = ','
		}
		return errEnough
	})
	t.marks[column] = mark
	return mark
}

// quote returns the user's text for a message, shortened if it is long.
func quote(text string) string { return strconv.Quote(shorten(text)) }

func shorten(text string) string {
	const most = 60
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}
