package phylo

import (
	"strconv"
	"strings"
)

// readNexus reads the first matrix of a DATA or CHARACTERS block (Maddison, Swofford and
// Maddison 1997, "NEXUS: an extensible file format for systematic information").
func readNexus(file, text string) (*Alignment, error) {
	s := &scanner{file: file, text: text, line: 1}
	s.word("")
	settings, block := map[string]string{}, ""
	for s.peek() != 0 {
		command := strings.ToLower(s.word(";"))
		if command == "matrix" && (block == "data" || block == "characters") {
			return readMatrix(s, settings)
		}
		for s.peek() != 0 && !s.take(';') {
			key, value := strings.ToLower(s.word(";=")), "yes"
			if s.take('=') {
				value = strings.ToLower(s.word(";"))
			}
			if command == "begin" {
				block = key
			} else if (command == "dimensions" || command == "format") && (block == "data" || block == "characters" || block == "taxa") {
				settings[key] = value
			}
		}
	}
	s.fail("the file ends without a MATRIX in a DATA or CHARACTERS block")
	return nil, s.err
}

func readMatrix(s *scanner, settings map[string]string) (*Alignment, error) {
	on := func(key string) bool { return settings[key] != "" && settings[key] != "no" }
	sites, err := strconv.Atoi(settings["nchar"])
	switch kind := settings["datatype"]; {
	case err != nil || sites < 1:
		s.fail("the matrix needs DIMENSIONS NCHAR=(the number of sites) before it")
	case kind == "protein" || kind == "continuous":
		s.fail("the data type is %s; give DNA, RNA or 0/1 characters", kind)
	case on("transpose"):
		s.fail("the matrix is transposed; save it with a row for each sequence")
	}
	d := draft{file: s.file}
	if match := []rune(settings["matchchar"]); len(match) == 1 {
		d.match = match[0]
	}
	for s.peek() != 0 && s.peek() != ';' {
		line, name := s.line, s.word(";")
		row := d.index[name]
		if row == nil || !on("interleave") {
			if row, err = d.add(name, line); err != nil {
				return nil, err
			}
		}
		for before := 0; s.peek() != 0 && s.peek() != ';'; {
			if s.line > line {
				if on("interleave") || len(row.states) >= sites {
					break
				}
				line, before = s.line, len(row.states)
			}
			letters := s.letters()
			for _, key := range []string{"gap", "missing"} {
				if mark := settings[key]; len(mark) == 1 {
					letters = strings.ReplaceAll(strings.ToLower(letters), mark, "?")
				}
			}
			if before > 0 && len(row.states)+len(letters) > sites {
				return nil, lineError(s.file, row.line, "%q has %d sites where %d are expected, and line %d is too long to hold the rest", row.name, before, sites, line)
			}
			if err := d.extend(row, letters, s.line); err != nil {
				return nil, err
			}
		}
	}
	if leaves, err := strconv.Atoi(settings["ntax"]); err == nil && leaves != len(d.rows) {
		s.fail("the matrix has %d sequences, but NTAX is %d", len(d.rows), leaves)
	} else if len(d.rows) == 0 {
		s.fail("the matrix is empty")
	}
	if s.err != nil {
		return nil, s.err
	}
	return d.finish(sites)
}

// letters returns the next run of a row. A set such as {AG} becomes one letter, which is
// unknown unless all its members have the same state.
func (s *scanner) letters() string {
	if !s.take('{') && !s.take('(') {
		return s.word(";{(")
	}
	members := ""
	for s.peek() != 0 && !s.take('}') && !s.take(')') {
		if s.take(',') {
			continue
		}
		if members += s.word("}),"); len(members) > 32 {
			s.fail("a set of states opens and never closes")
		}
	}
	if members == "" || strings.ContainsFunc(members, func(r rune) bool { return stateOf(r) != stateOf(rune(members[0])) }) {
		return "?"
	}
	return members[:1]
}
