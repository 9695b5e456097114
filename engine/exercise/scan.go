package exercise

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// An Entry is a hand-in as it was found.
type Entry struct {
	HandIn
	// Source says where: a file's name, and the line if the file has several.
	Source string
	// Email is the address on the same line, as in a form's export.
	Email string
	// Err says why it cannot be read.
	Err error
}

// Scan finds every code in a text, whatever stands around them. It also returns the other lines
// that are not blank. A text without any code gives one entry that says so.
func Scan(source, text string) (entries []Entry, skipped []string) {
	several := strings.Contains(strings.TrimRight(text, " \n"), "\n")
	line, lineHasCode := 1, false
	// pass goes over what stands between codes, and returns what is before the next on its line.
	pass := func(between string, last bool) string {
		for part := range strings.Lines(between) {
			if !last && !strings.HasSuffix(part, "\n") {
				return part
			}
			if lineHasCode && entries[len(entries)-1].Email == "" {
				entries[len(entries)-1].Email = emailIn(part)
			}
			if part = strings.Trim(cleanName(part), " ,;\""); part != "" && !lineHasCode {
				skipped = append(skipped, fmt.Sprintf("%s, line %d: %.80s", source, line, part))
			}
			line, lineHasCode = line+1, false
		}
		return ""
	}
	for start := findCode(text); start >= 0 && len(entries) <= MaxHandIns; start = findCode(text) {
		before := pass(text[:start], false)
		h, length, err := readCode(text[start:])
		entry := Entry{h, source, emailIn(before), err}
		if several {
			entry.Source = fmt.Sprintf("%s, line %d", source, line)
		}
		entries, lineHasCode = append(entries, entry), true
		line, text = line+strings.Count(text[start:start+length], "\n"), text[start+length:]
	}
	if entries == nil {
		return []Entry{{Source: source, Err: errors.New("there is no hand-in code in it")}}, nil
	}
	pass(text, true)
	return entries, skipped
}

// maxEmail is the longest address that mail allows.
const maxEmail = 254

// emailIn returns the first mail address in a text, or "".
func emailIn(text string) string {
	gap := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("@.+-_'", r)
	}
	for word := range strings.FieldsFuncSeq(text, gap) {
		word = strings.Trim(word, ".'")
		if user, host, _ := strings.Cut(word, "@"); user != "" && strings.Contains(host, ".") && len(word) <= maxEmail {
			return word
		}
	}
	return ""
}
