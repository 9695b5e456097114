package exercise

import (
	"bytes"
	"compress/flate"
	"encoding/base32"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on a hand-in.
const (
	MaxName       = 80      // characters
	MaxCodeLength = 32_000  // characters
	maxAnswers    = 256_000 // bytes of JSON
	maxWraps      = 500     // lines that one code may have been broken into
)

// Letters and digits alone survive chat programs, which take - and _ for emphasis, and a change of case.
var letters = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

var errDamaged = errors.New("the code is cut short or altered; ask for it again")

// A HandIn is a student's answers to a set. It holds no score.
type HandIn struct {
	Name string
	// Set is the set's ID.
	Set string
	// Answers has one for each exercise, or nil.
	Answers []any
}

// Code writes the hand-in as CL1.name.set.answers. The name stays legible, so that a
// damaged code still tells whose it is.
func (h HandIn) Code() (string, error) {
	name := cleanName(h.Name)
	if name == "" || utf8.RuneCountInString(name) > MaxName {
		return "", fmt.Errorf("a hand-in needs a name of 1 to %d characters", MaxName)
	}
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestCompression) // the level is valid, and a buffer cannot fail
	written, _ := io.WriteString(w, jsonOf(h.Answers))
	_ = w.Close()
	sealed := binary.BigEndian.AppendUint32(packed.Bytes(), checksum(name, h.Set, packed.Bytes()))
	escaped := strings.NewReplacer(".", "%2E", "_", "%5F", "~", "%7E").Replace(url.QueryEscape(name))
	code := fmt.Sprintf("CL%d.%s.%s.%s", Version, escaped, h.Set, letters.EncodeToString(sealed))
	if len(code) > MaxCodeLength || written > maxAnswers {
		return "", errors.New("these answers are too long for a hand-in")
	}
	return code, nil
}

func cleanName(name string) string {
	gap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(name, "?"), gap), " ")
}

func checksum(name, set string, packed []byte) uint32 {
	return crc32.ChecksumIEEE(append([]byte(fold(name)+"\n"+set+"\n"), packed...))
}

// ParseCode reads the first code in a text. A damaged one still has as much of its name as is left.
func ParseCode(text string) (HandIn, error) {
	start := findCode(text)
	if start < 0 {
		return HandIn{}, errors.New("there is no hand-in code, which starts with CL1")
	}
	h, _, err := readCode(text[start:])
	return h, err
}

// findCode returns where the next "CL", digit and full stop are, or -1.
func findCode(text string) int {
	for i := 0; i+3 < len(text); i++ {
		if text[i+3] == '.' && text[i+2] >= '1' && text[i+2] <= '9' && strings.EqualFold(text[i:i+2], "CL") {
			return i
		}
	}
	return -1
}

// token returns the length of the run of a code's characters that text starts with.
func token(text string) int {
	text = text[:min(len(text), MaxCodeLength+1)]
	end := strings.IndexFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".+-%", r)
	})
	if end < 0 {
		return len(text)
	}
	return end
}

// readCode reads the code that text starts with, and returns how much of text it takes. Mail
// programs break long lines and quote them, so a code that fails is tried with what follows it.
func readCode(text string) (HandIn, int, error) {
	end := token(text)
	code, alone := text[:end], end
	h, err := decode(code)
	for wraps := 0; errors.Is(err, errDamaged) && wraps < maxWraps && len(code) < MaxCodeLength; wraps++ {
		rest := strings.TrimLeft(text[end:], " \t\r\n>=")
		more := rest[:token(rest)]
		if more == "" || findCode(more) >= 0 {
			break
		}
		code, end = code+more, len(text)-len(rest)+len(more)
		if joined, err := decode(code); err == nil {
			return joined, end, nil
		}
	}
	return h, alone, err
}

func decode(code string) (HandIn, error) {
	parts := append(strings.SplitN(code, ".", 5), "", "", "")
	name, err := url.QueryUnescape(parts[1])
	if err != nil {
		name = strings.ReplaceAll(parts[1], "+", " ")
	}
	h := HandIn{Name: fmt.Sprintf("%.*s", MaxName, cleanName(name)), Set: strings.ToLower(parts[2])}
	if version, _ := strconv.Atoi(parts[0][2:]); version > Version {
		return h, errors.New("the code was made by a newer Cascade Lab")
	}
	sealed, err := letters.DecodeString(strings.ToLower(parts[3]))
	end := len(sealed) - 4
	if err != nil || end < 0 || h.Name == "" || binary.BigEndian.Uint32(sealed[end:]) != checksum(h.Name, h.Set, sealed[:end]) {
		return h, errDamaged
	}
	text, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(sealed[:end])), maxAnswers))
	if err != nil || json.Unmarshal(text, &h.Answers) != nil {
		return h, errors.New("the code holds no list of answers")
	}
	return h, nil
}
