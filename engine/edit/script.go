package edit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A List is edits as a request gives them: a JSON array, or a script such as
//
//	add a b; link a b; label a "Ann Lee"; set threshold 2 a b
type List []Edit

// UnmarshalJSON reads an array of edits.
func (l *List) UnmarshalJSON(raw []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	var edits []Edit
	err := decoder.Decode(&edits)
	*l = append(*l, edits...)
	return err
}

// UnmarshalText appends the edits of a script.
func (l *List) UnmarshalText(text []byte) error {
	script := strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff"))
	if strings.HasPrefix(script, "[") {
		return l.UnmarshalJSON([]byte(script))
	}
	commands, err := split(script)
	for _, words := range commands {
		e, err := parse(strings.ToLower(words[0]), words[1:])
		if err != nil {
			return fmt.Errorf("edit %d: %w", len(*l)+1, err)
		}
		*l = append(*l, e)
	}
	return err
}

// split cuts a script into commands at semicolons and line ends, and those into words
// at spaces and commas. Double quotes keep a word whole, and "" within them is a quote.
func split(script string) ([][]string, error) {
	var commands [][]string
	var words []string
	var word strings.Builder
	var quoted, begun bool
	var previous rune
	for _, r := range script + "\n" {
		switch {
		case r == '"':
			if !quoted && previous == '"' {
				word.WriteRune(r)
			}
			quoted, begun = !quoted, true
		case quoted || r != ';' && r != ',' && !unicode.IsSpace(r):
			word.WriteRune(r)
			begun = true
		default:
			if begun {
				words, begun = append(words, word.String()), false
				word.Reset()
			}
			if (r == ';' || r == '\n') && words != nil {
				commands, words = append(commands, words), nil
			}
		}
		previous = r
	}
	if quoted {
		return nil, errors.New("a quote is never closed")
	}
	return commands, nil
}

// forms gives the words that follow each edit's name. A list takes all that are left.
var forms = map[string]string{
	"add": "NODES", "delete": "NODES", "label": "NODE TEXT", "rename": "NODE TEXT", "move": "NODE X Y", "set": "TEXT NUMBER NODES",
	"link": "PAIRS", "unlink": "PAIRS", "reverse": "PAIRS", "weigh": "NUMBER PAIRS", "weights": "NUMBER",
}

func parse(do string, words []string) (Edit, error) {
	e := Edit{Do: do}
	if actions[do] == nil {
		return e, unknownEdit(do)
	}
	usage := fmt.Errorf("write it as %q", strings.TrimSpace(do+" "+forms[do]))
	for part := range strings.FieldsSeq(forms[do]) {
		if len(words) == 0 || part == "PAIRS" && len(words)%2 == 1 {
			return e, usage
		}
		used, err := e.take(part, words)
		if err != nil {
			return e, fmt.Errorf("%w; %w", err, usage)
		}
		words = words[used:]
	}
	if len(words) > 0 {
		return e, usage
	}
	return e, nil
}

// take fills in one part of a form, and returns how many words it used.
func (e *Edit) take(part string, words []string) (used int, err error) {
	switch part {
	case "NODES":
		e.Nodes = words
		return len(words), nil
	case "PAIRS":
		for pair := range slices.Chunk(words, 2) {
			e.Edges = append(e.Edges, [2]string(pair))
		}
		return len(words), nil
	case "NODE":
		e.Nodes = words[:1]
		return 1, nil
	case "TEXT":
		e.Text = words[0]
		return 1, nil
	}
	if part == "NUMBER" && strings.EqualFold(words[0], "none") {
		return 1, nil
	}
	x, err := strconv.ParseFloat(words[0], 64)
	switch {
	case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
		return 0, fmt.Errorf("%q is not a number", words[0])
	case part == "X":
		e.X = []float64{x}
	case part == "Y":
		e.Y = []float64{x}
	default:
		e.Value = &x
	}
	return 1, nil
}
