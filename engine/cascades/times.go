package cascades

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"cascadelab/engine/graphio"
)

const secondsPerDay = 86400

// Date writes a time of a dated set as a date, with the time of day unless it is midnight.
func Date(days float64) string {
	text := time.Unix(int64(math.Round(days*secondsPerDay)), 0).UTC().Format(time.DateTime)
	return strings.TrimSuffix(text, " 00:00:00")
}

// readTimes reads a column as dates if it starts with one, and otherwise as numbers.
// A missing time is NaN.
func readTimes(t *graphio.Table, column int, opt Options) (times []float64, dated bool, err error) {
	times = make([]float64, len(t.Rows))
	order, dated, err := dateOrder(t, column, opt)
	if err != nil {
		return nil, false, err
	}
	for i, row := range t.Rows {
		switch cell := row.Cell(column); {
		case graphio.IsMissing(cell) || strings.EqualFold(cell, "inf"):
			times[i] = math.NaN()
		case dated:
			if times[i] = parseDate(cell, order); math.IsNaN(times[i]) {
				return nil, false, t.Errorf(row, "%.40q is not a date like the others; write dates as 2024-01-31 or 2024-01-31 14:30", cell)
			}
		default:
			if times[i], err = t.Number(row, column); err != nil {
				return nil, false, err
			}
			if math.Abs(times[i]) > maxTime {
				return nil, false, t.Errorf(row, "the time %s is too large", cell)
			}
		}
	}
	return times, dated, nil
}

// dateOrder tells whether a column holds dates, and whether as "dmy" or "mdy". One date
// that reads only one way settles that for all.
func dateOrder(t *graphio.Table, column int, opt Options) (order string, dated bool, err error) {
	var unclear *graphio.Row
	compact := true // so far every date is a number as well, such as 20240131
	for i, row := range t.Rows {
		cell := row.Cell(column)
		if graphio.IsMissing(cell) {
			continue
		}
		dmy, mdy := parseDate(cell, "dmy"), parseDate(cell, "mdy")
		if math.IsNaN(dmy) && math.IsNaN(mdy) {
			return opt.Dates, !compact, nil
		}
		dated, compact = true, compact && isCompactDate(cell)
		switch {
		case dmy == mdy:
		case opt.Dates != "":
			return opt.Dates, true, nil
		case math.IsNaN(mdy):
			return "dmy", true, nil
		case math.IsNaN(dmy):
			return "mdy", true, nil
		case unclear == nil:
			unclear = &t.Rows[i]
		}
	}
	if unclear != nil {
		return "", false, t.Errorf(*unclear, "%q may have the day or the month first; set dates to dmy or mdy, or write dates as 2024-01-31", unclear.Cell(column))
	}
	return opt.Dates, dated, nil
}

func isCompactDate(text string) bool {
	n, err := strconv.Atoi(text)
	return err == nil && len(text) == 8 && n > 1900_00_00 && n < 2100_00_00
}

// parseDate returns days since 1970, or NaN. The date has its year first, a month's name,
// or the given order. A time of day and a zone may follow; without a zone it is UTC.
func parseDate(text, order string) float64 {
	if isCompactDate(text) {
		text = text[:4] + "-" + text[4:6] + "-" + text[6:]
	}
	text = strings.ToUpper(text)
	clock := ""
	if colon := strings.IndexByte(text, ':'); colon >= 0 {
		at := strings.LastIndexAny(text[:colon], " T") + 1
		text, clock = strings.TrimSuffix(text[:at], "T"), text[at:]
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" -/.,", r) })
	if len(words) == 4 && isWeekday(words[0]) {
		words = words[1:]
	}
	if len(words) != 3 {
		return math.NaN()
	}
	day, month, year := words[0], words[1], words[2]
	switch {
	case len(words[0]) == 4 && !hasLetter(words[0]):
		day, year = year, day
	case hasLetter(words[1]) && !unicode.IsDigit(rune(words[1][0])):
	case order == "mdy" || !unicode.IsDigit(rune(words[0][0])):
		day, month = month, day
	}
	layout := []string{"2", "1", "2006"}
	if hasLetter(month) {
		if layout[1] = "January"; len(month) == 3 || month == "SEPT" {
			layout[1], month = "Jan", month[:3]
		}
	}
	if len(year) == 2 {
		layout[2] = "06"
	}
	date, err := time.Parse(strings.Join(layout, " "), strings.TrimRight(day, "STNDRH")+" "+month+" "+year)
	if err != nil {
		return math.NaN()
	}
	return (float64(date.Unix()) + parseClock(clock)) / secondsPerDay
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func isWeekday(word string) bool {
	return len(word) >= 3 && slices.Contains([]string{"MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"}, word[:3])
}

// parseClock returns the seconds after midnight UTC, or NaN.
func parseClock(text string) float64 {
	if text == "" {
		return 0
	}
	for _, filler := range []string{" ", "\u202f", "UTC", "GMT"} {
		text = strings.ReplaceAll(text, filler, "")
	}
	for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
		for _, layout := range []string{"15:04:05", "15:04", "3:04:05PM", "3:04PM"} {
			if t, err := time.Parse(layout+zone, text); err == nil {
				return t.Sub(time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC)).Seconds()
			}
		}
	}
	return math.NaN()
}
