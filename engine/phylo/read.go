package phylo

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ReadAlignment reads FASTA, PHYLIP or NEXUS, whichever the text is. Purines (A, G, R)
// and 1 are the state +1; pyrimidines (C, T, U, Y) and 0 are −1. The rest is unknown.
func ReadAlignment(file, text string) (*Alignment, error) {
	var lines []textLine
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) != "" {
			lines = append(lines, textLine{number, strings.TrimSpace(line)})
		}
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("%s is empty", file)
	}
	if strings.HasPrefix(strings.ToUpper(lines[0].text), "#NEXUS") {
		return readNexus(file, text)
	}
	for i, line := range lines[:min(len(lines), 50)] { // a title or comments may come first
		if line.text[0] == '>' {
			return readFASTA(file, lines[i:])
		}
		if words := strings.Fields(line.text); len(words) >= 2 {
			leaves, badLeaves := strconv.Atoi(words[0])
			sites, badSites := strconv.Atoi(words[1])
			if badLeaves == nil && badSites == nil {
				return readPHYLIP(file, lines[i:], leaves, sites)
			}
		}
		if len(line.text) >= 10 && strings.Trim(strings.ToUpper(line.text), "ACGTUN-") == "" {
			break // a sequence without a name is no title
		}
	}
	return nil, lineError(file, lines[0].number, "an alignment starts with >name (FASTA), the numbers of sequences and sites (PHYLIP), or #NEXUS")
}

type textLine struct {
	number int
	text   string
}

// A draft collects named rows of letters.
type draft struct {
	file  string
	match rune // stands for the first row's letter
	rows  []*draftRow
	index map[string]*draftRow
	// odd counts the letters that are no code for bases, and oddLine is where the first one is.
	odd, oddLine, letters int
}

type draftRow struct {
	name   string
	line   int
	states []int8
}

func (d *draft) add(name string, line int) (*draftRow, error) {
	if name == "" {
		return nil, lineError(d.file, line, "a sequence has no name")
	}
	if earlier := d.index[name]; earlier != nil {
		return nil, lineError(d.file, line, "the name %q was already used on line %d", name, earlier.line)
	}
	if err := checkSize(len(d.rows)+1, 0); err != nil {
		return nil, lineError(d.file, line, "%v", err)
	}
	if d.index == nil {
		d.index = map[string]*draftRow{}
	}
	row := &draftRow{name: name, line: line}
	d.rows, d.index[name] = append(d.rows, row), row
	return row, nil
}

func stateOf(letter rune) int8 {
	switch letter {
	case 'A', 'G', 'R', 'a', 'g', 'r', '1':
		return 1
	case 'C', 'T', 'U', 'Y', 'c', 't', 'u', 'y', '0':
		return -1
	}
	return 0
}

func (d *draft) extend(row *draftRow, letters string, line int) error {
	for _, letter := range letters {
		state := stateOf(letter)
		switch first := d.rows[0].states; {
		case state != 0:
		case unicode.IsSpace(letter):
			continue
		case letter == d.match && len(row.states) < len(first):
			state = first[len(row.states)]
		case strings.ContainsRune("-?.~*NXKMSWBDHV", unicode.ToUpper(letter)):
		case letter < unicode.MaxASCII && unicode.IsLetter(letter):
			if d.odd++; d.odd == 1 {
				d.oddLine = line
			}
		default:
			return lineError(d.file, line, "%q in the sequence of %q is not a base, 0, 1 or a gap", letter, row.name)
		}
		row.states = append(row.states, state)
		d.letters++
	}
	if err := checkSize(1, d.letters); err != nil {
		return lineError(d.file, line, "%v", err)
	}
	return nil
}

// finish checks that every row has the given number of sites.
func (d *draft) finish(sites int) (*Alignment, error) {
	if d.odd*50 > d.letters {
		return nil, lineError(d.file, d.oddLine, "these letters look like protein or plain text; give DNA, RNA or 0/1 characters")
	}
	a := &Alignment{Sites: sites}
	for _, row := range d.rows {
		if len(row.states) != sites {
			return nil, lineError(d.file, row.line, "%q has %d sites where %d are expected; the sequences must be aligned to one length", row.name, len(row.states), sites)
		}
		if !slices.ContainsFunc(row.states, func(state int8) bool { return state != 0 }) {
			return nil, lineError(d.file, row.line, "%q has no known site", row.name)
		}
		s := newSequence(sites)
		for site, state := range row.states {
			if state != 0 {
				s.set(site, state > 0)
			}
		}
		a.Names, a.rows = append(a.Names, row.name), append(a.rows, s)
	}
	return a, nil
}

// readFASTA takes a whole header line as the name, since descriptions often tell the rows apart.
func readFASTA(file string, lines []textLine) (*Alignment, error) {
	d := draft{file: file}
	var row *draftRow
	for _, line := range lines {
		var err error
		switch line.text[0] {
		case ';', '#':
		case '>':
			row, err = d.add(strings.TrimSpace(line.text[1:]), line.number)
		default:
			err = d.extend(row, line.text, line.number)
		}
		if err != nil {
			return nil, err
		}
	}
	// The commonest length is the expected one, so that the error names the odd row out.
	sites, counts := len(d.rows[0].states), map[int]int{}
	for _, row := range d.rows {
		if counts[len(row.states)]++; counts[len(row.states)] > counts[sites] {
			sites = len(row.states)
		}
	}
	return d.finish(sites)
}

// readPHYLIP tries relaxed and strict names, interleaved and sequential, since the file
// does not say which it is. If none fits, the error is that of the one that read most.
func readPHYLIP(file string, lines []textLine, leaves, sites int) (*Alignment, error) {
	header, lines := lines[0], lines[1:]
	err := checkSize(leaves, sites)
	if leaves < 1 || sites < 1 {
		err = errors.New("the numbers of sequences and sites must be positive")
	} else if err == nil && len(lines) < leaves {
		err = fmt.Errorf("%d sequences are announced, but only %d lines follow", leaves, len(lines))
	}
	if err != nil {
		return nil, lineError(file, header.number, "%v", err)
	}
	best := -1
	for variant := range 4 {
		d := draft{file: file, match: '.'}
		failure := d.fillPHYLIP(lines, leaves, sites, variant&1 == 1, variant&2 == 2)
		if failure == nil {
			var a *Alignment
			if a, failure = d.finish(sites); failure == nil {
				return a, nil
			}
		}
		score := len(d.rows)
		for _, row := range d.rows {
			if len(row.states) == sites {
				score++
			}
		}
		if score > best {
			best, err = score, failure
		}
	}
	return nil, err
}

func (d *draft) fillPHYLIP(lines []textLine, leaves, sites int, sequential, strict bool) (err error) {
	var row *draftRow
	for i, line := range lines {
		letters := line.text
		switch {
		case len(d.rows) < leaves && (!sequential || i == 0 || len(row.states) >= sites):
			end := strings.IndexFunc(letters+" ", unicode.IsSpace)
			if strict {
				columns := []rune(letters[:min(40, len(letters))])
				end = min(len(letters), len(string(columns[:min(10, len(columns))])))
			}
			if row, err = d.add(strings.TrimSpace(letters[:end]), line.number); err != nil {
				return err
			}
			letters = letters[end:]
		case !sequential:
			row = d.rows[i%leaves]
			if words := strings.Fields(letters); len(words) > 1 && words[0] == row.name && strings.ContainsFunc(row.name, func(r rune) bool { return stateOf(r) == 0 }) {
				letters = letters[len(row.name):] // some programs repeat the names in every block
			}
		}
		if len(row.states) >= sites {
			return lineError(d.file, line.number, "there is more than the %d sequences of %d sites that were announced", leaves, sites)
		}
		if err := d.extend(row, letters, line.number); err != nil {
			return err
		}
	}
	if len(d.rows) < leaves {
		return lineError(d.file, lines[len(lines)-1].number, "the file ends after %d of %d sequences", len(d.rows), leaves)
	}
	return nil
}
