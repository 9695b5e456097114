package scenario

import (
	"bytes"
	"compress/flate"
	_ "embed" // for the dictionary
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
)

// Limits on a link, in both directions. What is larger goes in a file.
const (
	MaxLinkLength = 1_000_000 // characters of the fragment
	maxLinkBody   = 8 << 20   // bytes once inflated
	maxLinkNodes  = 100_000
	maxLinkEdges  = 400_000
	maxAttributes = 1000
)

// dictionary is the preset dictionary of version 1: text that links are likely to hold.
// Links count backwards from its end, so changing one byte of it breaks them.
//
//go:embed dictionary.bin
var dictionary []byte

var (
	// ErrTooLarge refuses to make a link.
	ErrTooLarge = errors.New("this scenario is too large for a link; share it as a scenario file")

	errNoLink   = errors.New("this is not a Cascade Lab link: the part after # should start with v1")
	errCutShort = errors.New("this link is cut short, as happens in some mail and chat programs; copy all of it, or ask for the scenario file")
	errAltered  = errors.New("this link is damaged: some of it has been changed or lost; copy it again, or ask for the scenario file")
	errInflated = errors.New("this link unpacks to more than any real one does, so it was not opened")
)

// A Whole is a scenario with what it refers to.
type Whole struct {
	Scenario *Scenario
	// Graph is nil if a link gave only the network's Source.
	Graph *graph.Graph
	// Files holds the bytes of the labs' files, by hash.
	Files map[string][]byte
}

// Link returns the fragment of a URL, without the #, that holds w. docs/sharing.md
// gives the format. A network with a Source travels by that name alone. Positions
// are rounded, and all else is exact.
func (w *Whole) Link() (string, error) {
	text, data, err := w.parts()
	if err != nil {
		return "", err
	}
	body := append(appendBytes(nil, text), data...)
	if len(body) > maxLinkBody {
		return "", ErrTooLarge
	}
	fragment := seal(body)
	// A regular list deflates better as text, and beside much data the difference is not worth a second try.
	if packed := packLists(text); len(packed) < len(text) && len(data) < len(dictionary) {
		if other := seal(append(appendBytes(nil, packed), data...)); len(other) < len(fragment) {
			fragment = other
		}
	}
	if len(fragment) > MaxLinkLength {
		return "", ErrTooLarge
	}
	return fragment, nil
}

// parts returns what a link compresses: the scenario's JSON, and the network with the files.
func (w *Whole) parts() (text, data []byte, err error) {
	s, g := *w.Scenario, w.Graph
	var network []byte
	if s.Network.Source != "" {
		s.Moved = roundMoves(s.Moved, g)
	} else {
		if g.Nodes() > maxLinkNodes || g.Edges() > maxLinkEdges || len(g.Attributes) > maxAttributes {
			return nil, nil, ErrTooLarge
		}
		if g.X != nil {
			g, s.Moved = withMoves(g, s.Moved), []Move{}
		}
		network = packGraph(g)
	}
	data = appendBytes(nil, network)
	for _, hash := range s.fileHashes() {
		file, ok := w.Files[hash]
		if !ok {
			return nil, nil, errMissingFile
		}
		if len(data)+len(file) > maxLinkBody {
			return nil, nil, ErrTooLarge
		}
		data = appendBytes(data, file)
	}
	text, err = s.brief()
	return text, data, err
}

// fileHashes returns the hashes of what the scenario needs besides its network, sorted.
func (s *Scenario) fileHashes() []string {
	bare := *s
	bare.Network.Hash = ""
	return bare.Hashes()[1:]
}

// brief returns the scenario's JSON without the network's hash and the fields that are as in [New].
func (s *Scenario) brief() ([]byte, error) {
	fields, err := fieldsOf(s)
	if err != nil {
		return nil, err
	}
	usual, _ := fieldsOf(New(s.Network))
	maps.DeleteFunc(fields, func(name string, value json.RawMessage) bool {
		return name != "version" && bytes.Equal(value, usual[name])
	})
	network, _ := fieldsOf(s.Network)
	delete(network, "hash")
	fields["network"], _ = json.Marshal(network)
	return json.Marshal(fields)
}

// seal compresses a body and adds its checksum. The last zero keeps a link from ending in
// - or _, which programs that find links in text leave out.
func seal(body []byte) string {
	var packed bytes.Buffer
	w, _ := flate.NewWriterDict(&packed, flate.BestCompression, dictionary) // the level is valid, and a buffer cannot fail
	_, _ = w.Write(body)
	_ = w.Close()
	sealed := append(binary.BigEndian.AppendUint32(packed.Bytes(), crc32.ChecksumIEEE(body)), 0)
	return "v" + strconv.Itoa(Version) + "." + base64.RawURLEncoding.EncodeToString(sealed)
}

// ParseLink reads a link, or its fragment alone. It does not open a network that is named by
// its Source, so its cost is bounded by the limits above. The network's Hash is left empty.
func ParseLink(link string) (*Whole, error) {
	body, err := unseal(link)
	if err != nil {
		return nil, err
	}
	r := &reader{rest: body}
	text, network := r.bytes(), r.bytes()
	if r.failed {
		return nil, errAltered
	}
	if text, err = unpackLists(text); err != nil {
		return nil, err
	}
	s, err := Accept(text)
	if err != nil {
		return nil, err
	}
	if s.Network.Hash = ""; s.Name == "" { // brief left it out
		s.Name = s.Network.Title
	}
	w := &Whole{Scenario: s, Files: map[string][]byte{}}
	for _, hash := range s.fileHashes() {
		if w.Files[hash] = r.bytes(); r.failed || Hash(w.Files[hash]) != hash {
			return nil, errMissingFile
		}
	}
	if len(r.rest) > 0 || (s.Network.Source == "") == (len(network) == 0) {
		return nil, errAltered
	}
	if len(network) > 0 {
		if w.Graph, err = unpackGraph(network); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// payloadOf returns the letters after the version. It forgives what a link picks up in
// a mail or a sentence: line breaks inside it, and punctuation after it.
func payloadOf(link string) (string, error) {
	if len(link) > 2*MaxLinkLength {
		return "", fmt.Errorf("this link is longer than %d characters, the most that one may have", MaxLinkLength)
	}
	fragment := link[strings.IndexByte(link, '#')+1:]
	for _, space := range []string{"%20", "%0A", "%0D", "%3E", "%22"} {
		fragment = strings.ReplaceAll(fragment, space, "")
	}
	fragment = strings.TrimRight(strings.Join(strings.Fields(fragment), ""), `.,;:!?)]>"'`)
	head, payload, _ := strings.Cut(fragment, ".")
	digits, versioned := strings.CutPrefix(head, "v")
	version, err := strconv.Atoi(digits)
	switch {
	case fragment == "v":
		return "", errCutShort
	case !versioned || err != nil || version < 1:
		return "", errNoLink
	case version > Version:
		return "", ErrNewer
	}
	return payload, nil
}

func unseal(link string) ([]byte, error) {
	payload, err := payloadOf(link)
	if err != nil {
		return nil, err
	}
	if len(payload)%4 == 1 { // no whole link has this length: the rest will say what is wrong
		payload = payload[:len(payload)-1]
	}
	sealed, err := base64.RawURLEncoding.DecodeString(payload)
	if err != nil {
		return nil, errAltered
	}
	rest := bytes.NewBuffer(sealed)
	body, err := io.ReadAll(io.LimitReader(flate.NewReaderDict(rest, dictionary), maxLinkBody+1))
	switch {
	case len(body) > maxLinkBody:
		return nil, errInflated
	case errors.Is(err, io.ErrUnexpectedEOF) || err == nil && rest.Len() < 5:
		return nil, errCutShort
	case err != nil || binary.BigEndian.Uint32(rest.Bytes()) != crc32.ChecksumIEEE(body):
		return nil, errAltered
	}
	return body, nil
}

// withMoves returns g, which has positions, with its nodes where they were dragged.
func withMoves(g *graph.Graph, moves []Move) *graph.Graph {
	moved := g.Clone()
	moved.X, moved.Y = slices.Clone(g.X), slices.Clone(g.Y)
	for _, move := range moves {
		if v, ok := g.Find(move.ID); ok {
			moved.X[v], moved.Y[v] = move.X, move.Y
		}
	}
	return moved
}

// roundMoves rounds positions as those of a packed graph are.
func roundMoves(moves []Move, g *graph.Graph) []Move {
	if g == nil || g.X == nil {
		return moves
	}
	grid := gridFor(withMoves(g, moves))
	rounded := make([]Move, len(moves))
	for i, move := range moves {
		rounded[i] = Move{move.ID, grid.position(grid.cell(move.X)), grid.position(grid.cell(move.Y))}
	}
	return rounded
}
